package dev.deskhand.codex.graph;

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
import tools.jackson.databind.node.ObjectNode;

/** Decides on one submission. */
record SubmissionDecision(GraphTransaction change, NodeAttempt attempt, OutcomeSubmission submission) {
    private static final int MAX_REJECTIONS = 100;

    /** @param verdicts what the outcome's validators made of it */
    SubmissionReceipt decide(List<OutcomeValidators.Verdict> verdicts, @Nullable Approvals policy) {
        SubmissionReceipt receipt = SubmissionReceipt.about(change.graph.id.name(), attempt.node, submission.outcome());
        ObjectNode json = receipt.json()
                .put("plan_revision", change.graph.revision)
                .put("attempt_id", attempt.id)
                .put("submission_id", submission.id());
        if (attempt.accepted.isPresent()) {
            OutcomeSubmission first = attempt.accepted.get();
            if (first.id().equals(submission.id())) {
                json.put("decision", "accepted").put("verdict", "replayed");
                return receipt;
            }
            return receipt.refusing(
                    first.outcome().equals(submission.outcome()) ? "conflict" : "settled",
                    new GraphRefusal("already-settled", "this attempt has already settled as " + first.outcome(), ""));
        }
        Optional<GraphRefusal> closed = whyClosed();
        if (closed.isPresent()) {
            return receipt.refusing("refused", closed.get());
        }
        json.set("requirements", Json.tree(verdicts));
        if (!verdicts.stream().allMatch(OutcomeValidators.Verdict::passed)) {
            var rejection = new GraphFact.Rejected(attempt.id, submission, verdicts);
            boolean known = attempt.rejections.contains(rejection);
            if (!known) {
                change.add(rejection);
            }
            json.put("decision", "rejected").put("verdict", known ? "replayed" : "committed");
            return receipt;
        }
        Optional<GraphRefusal> unapproved = whyUnapproved(policy);
        if (unapproved.isPresent()) {
            return receipt.refusing("refused", unapproved.get());
        }
        Optional<GraphFact.Finished> stop = change.graph
                .plan
                .loopContinuedBy(attempt.node, submission.outcome())
                .filter(_ -> !attempt.run.stateOf(attempt.node).outdated)
                .flatMap(this::bound);
        change.add(new GraphFact.Settled(attempt.id, submission, stop.isEmpty()));
        stop.ifPresent(change::add);
        json.put("decision", "accepted").put("verdict", "committed");
        json.putArray("settled_nodes").add(attempt.node);
        return receipt;
    }

    private Optional<GraphRefusal> whyClosed() {
        GraphDeclaration.Node node = change.graph.plan.node(attempt.node);
        if (!attempt.run.id.equals(change.graph.run().id)) {
            return refusal("run-superseded", "a later run has replaced this one");
        } else if (!attempt.run.executing()) {
            return refusal(
                    attempt.run.stoppedByCommand() ? "control-stopped" : "graph-stopped",
                    "the run has ended (" + attempt.run.finished.orElseThrow().stop() + ")");
        } else if (!attempt.open()) {
            return refusal(
                    "control-stopped",
                    "this attempt was ended by "
                            + attempt.control
                                    .or(() -> attempt.retry)
                                    .orElseThrow()
                                    .command());
        } else if (node.outcome(submission.outcome()).isEmpty()) {
            return Optional.of(new GraphRefusal(
                    "unknown-outcome",
                    GraphRefusal.noneOf(submission.outcome(), "an outcome of " + node.id(), node.outcomeIds()),
                    "outcome_id"));
        } else if (attempt.rejections.size() >= MAX_REJECTIONS) {
            return refusal("too-many-submissions", MAX_REJECTIONS + " were rejected; the attempt needs a retry");
        }
        return Optional.empty();
    }

    private Optional<GraphRefusal> whyUnapproved(@Nullable Approvals policy) {
        String state = attempt.approvalState(change.now);
        boolean approvedAnother = state.equals("approved")
                && !List.of("", submission.id())
                        .contains(attempt.approval.orElseThrow().submission());
        if (policy != null
                && policy.requiredFor()
                        .contains(change.graph.plan.node(attempt.node).agent())
                && (state.isEmpty() || approvedAnother)) {
            String what = "Outcome " + submission.outcome()
                    + (submission.data().isNull() ? "" : ": " + Texts.cut(Json.write(submission.data()), 2000));
            change.add(new GraphFact.ApprovalRequested(
                    attempt.id, policy.usual(change.graph.declarer), what, submission.id(), 0));
            state = "pending";
        }
        return switch (state) {
            case "pending" -> refusal(SubmissionReceipt.APPROVAL_PENDING, "the attempt waits for an approval");
            case "expired" -> refusal("approval-expired", "its approval was not given in time");
            case "rejected" ->
                refusal(
                        "approval-rejected",
                        "its approval was refused: "
                                + attempt.decision.orElseThrow().reason());
            default -> Optional.empty();
        };
    }

    private Optional<GraphFact.Finished> bound(Loop loop) {
        GraphDeclaration.Stall progress = loop.progress();
        if (attempt.run.rounds(loop).traversals >= loop.maxTraversals()) {
            return Optional.of(new GraphFact.Finished(
                    "loop-exhausted", loop.id() + " has gone round its " + loop.maxTraversals() + " time(s)", ""));
        } else if (progress != null && attempt.run.unchangedAfter(loop, submission) >= progress.maxUnchanged()) {
            return Optional.of(new GraphFact.Finished(
                    "progress-stalled",
                    loop.id() + " brought no change in " + progress.maxUnchanged() + " round(s)",
                    ""));
        }
        return Optional.empty();
    }

    private static Optional<GraphRefusal> refusal(String code, String message) {
        return Optional.of(new GraphRefusal(code, message, ""));
    }
}
