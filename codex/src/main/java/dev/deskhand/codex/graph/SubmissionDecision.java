package dev.deskhand.codex.graph;

import dev.deskhand.codex.graph.GraphSnapshot.Acceptance;
import dev.deskhand.codex.graph.GraphSnapshot.ApprovalStatus;
import dev.deskhand.codex.graph.SubmissionReceipt.Ruling;
import dev.deskhand.codex.graph.SubmissionReceipt.Verdict;
import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.GraphDeclaration.Loop;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.GraphSettings.Approvals;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides on one submission. */
record SubmissionDecision(GraphTransaction transaction, NodeAttempt attempt, OutcomeSubmission submission) {
    private static final int MAX_REJECTIONS = 100;

    /** @param verdicts what the outcome's validators made of it */
    Ruling decide(List<OutcomeValidators.Verdict> verdicts, @Nullable Approvals policy) {

        if (attempt.accepted.isPresent()) {
            OutcomeSubmission first = attempt.accepted.get();
            if (first.id().equals(submission.id())) {
                return new Ruling(Verdict.REPLAYED, Acceptance.ACCEPTED, List.of(), null);
            }
            return Ruling.refusing(
                    first.outcome().equals(submission.outcome()) ? Verdict.CONFLICT : Verdict.SETTLED,
                    new GraphRefusal("already-settled", "this attempt has already settled as " + first.outcome(), ""));
        }
        Optional<GraphRefusal> closed = whyClosed();
        if (closed.isPresent()) {
            return Ruling.refusing(Verdict.REFUSED, closed.get());
        }

        if (!verdicts.stream().allMatch(OutcomeValidators.Verdict::passed)) {
            var rejection = new GraphFact.Rejected(attempt.id, submission, verdicts);
            boolean known = attempt.rejections.contains(rejection);
            if (!known) {
                transaction.add(rejection);
            }
            return new Ruling(known ? Verdict.REPLAYED : Verdict.COMMITTED, Acceptance.REJECTED, List.of(), verdicts);
        }
        Optional<GraphRefusal> unapproved = whyUnapproved(policy);
        if (unapproved.isPresent()) {
            return new Ruling(Verdict.REFUSED, null, List.of(unapproved.get()), verdicts);
        }
        Optional<GraphFact.Finished> stop = attempt.run
                .plan
                .loopContinuedBy(attempt.node, submission.outcome())
                .filter(_ -> !attempt.run.stateOf(attempt.node).outdated)
                .flatMap(this::bound);
        transaction.add(new GraphFact.Settled(attempt.id, submission, stop.isEmpty()));
        stop.ifPresent(transaction::add);
        return new Ruling(Verdict.COMMITTED, Acceptance.ACCEPTED, List.of(), verdicts);
    }

    private Optional<GraphRefusal> whyClosed() {
        GraphDeclaration.Node node = attempt.run.plan.node(attempt.node);
        if (!attempt.run.id.equals(transaction.graph.run().id)) {
            return refusal("run-superseded", "a later run has replaced this one");
        } else if (!attempt.run.executing()) {
            return refusal(
                    attempt.run.stoppedByCommand() ? "control-stopped" : "graph-stopped",
                    "the run has ended (" + attempt.run.finished.orElseThrow().stop() + ")");
        } else if (!attempt.open()) {
            var command = attempt.control.or(() -> attempt.retry).orElseThrow().command();
            return refusal("control-stopped", "this attempt was ended by " + command);
        } else if (node.outcome(submission.outcome()).isEmpty()) {
            String why = GraphRefusal.noneOf(submission.outcome(), "an outcome of " + node.id(), node.outcomeIds());
            return Optional.of(new GraphRefusal("unknown-outcome", why, "outcome_id"));
        } else if (attempt.rejections.size() >= MAX_REJECTIONS) {
            return refusal("too-many-submissions", MAX_REJECTIONS + " were rejected; the attempt needs a retry");
        }
        return Optional.empty();
    }

    private Optional<GraphRefusal> whyUnapproved(@Nullable Approvals policy) {
        ApprovalStatus status = attempt.approvalStatus(transaction.now);
        boolean approvedAnother = status == ApprovalStatus.APPROVED
                && !List.of("", submission.id())
                        .contains(attempt.approval.orElseThrow().submission());
        String agent = attempt.run.plan.node(attempt.node).agent();
        if (policy != null
                && policy.requiredFor().contains(agent)
                && (status == ApprovalStatus.NONE || approvedAnother)) {
            String what = "Outcome " + submission.outcome()
                    + (submission.data().isNull() ? "" : ": " + Texts.cut(Json.write(submission.data()), 2000));
            transaction.add(new GraphFact.ApprovalRequested(
                    attempt.id, policy.usual(transaction.graph.declarer), what, submission.id(), 0));
            status = ApprovalStatus.PENDING;
        }
        return switch (status) {
            case PENDING -> refusal(SubmissionReceipt.APPROVAL_PENDING, "the attempt waits for an approval");
            case EXPIRED -> refusal("approval-expired", "its approval was not given in time");
            case REJECTED ->
                attempt.decision.flatMap(
                        no -> refusal("approval-rejected", "its approval was refused: " + no.reason()));
            case NONE, APPROVED, WITHDRAWN -> Optional.empty();
        };
    }

    private Optional<GraphFact.Finished> bound(Loop loop) {
        GraphDeclaration.Stall progress = loop.progress();
        if (attempt.run.rounds(loop).traversals >= loop.maxTraversals()) {
            return Optional.of(new GraphFact.Finished(
                    "loop-exhausted", loop.id() + " has gone round its " + loop.maxTraversals() + " time(s)", ""));
        } else if (progress != null && attempt.run.unchangedAfter(loop, submission) >= progress.maxUnchanged()) {
            String why = loop.id() + " brought no change in " + progress.maxUnchanged() + " round(s)";
            return Optional.of(new GraphFact.Finished("progress-stalled", why, ""));
        }
        return Optional.empty();
    }

    private static Optional<GraphRefusal> refusal(String code, String message) {
        return Optional.of(new GraphRefusal(code, message, ""));
    }
}
