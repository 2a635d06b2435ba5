package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.Declaration;
import dev.deskhand.codex.plan.Declaration.Loop;
import dev.deskhand.codex.plan.GraphSettings.Approvals;
import dev.deskhand.codex.plan.Refusal;
import dev.deskhand.codex.plan.Validators;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Decides on one submission. */
record Settling(Change change, Attempt attempt, Submission submission) {
    private static final int MAX_REJECTIONS = 100;

    /** @param verdicts what the outcome's validators made of it */
    Receipt decide(List<Validators.Verdict> verdicts, @Nullable Approvals policy) {
        Receipt receipt = Receipt.about(change.graph.id.name(), attempt.node, submission.outcome());
        ObjectNode json = receipt.json()
                .put("plan_revision", change.graph.revision)
                .put("attempt_id", attempt.id)
                .put("submission_id", submission.id());
        if (attempt.accepted.isPresent()) {
            Submission first = attempt.accepted.get();
            if (first.id().equals(submission.id())) {
                json.put("decision", "accepted").put("verdict", "replayed");
                return receipt;
            }
            return receipt.refusing(
                    first.outcome().equals(submission.outcome()) ? "conflict" : "settled",
                    new Refusal("already-settled", "this attempt has already settled as " + first.outcome(), ""));
        }
        Optional<Refusal> closed = whyClosed();
        if (closed.isPresent()) {
            return receipt.refusing("refused", closed.get());
        }
        json.set("requirements", Json.tree(verdicts));
        if (!verdicts.stream().allMatch(Validators.Verdict::passed)) {
            var rejection = new Fact.Rejected(attempt.id, submission, verdicts);
            boolean known = attempt.rejections.contains(rejection);
            if (!known) {
                change.add(rejection);
            }
            json.put("decision", "rejected").put("verdict", known ? "replayed" : "committed");
            return receipt;
        }
        Optional<Refusal> unapproved = whyUnapproved(policy);
        if (unapproved.isPresent()) {
            return receipt.refusing("refused", unapproved.get());
        }
        Optional<Fact.Finished> stop = change.graph
                .plan
                .loopContinuedBy(attempt.node, submission.outcome())
                .filter(_ -> !attempt.run.place(attempt.node).outdated)
                .flatMap(this::bound);
        change.add(new Fact.Settled(attempt.id, submission, stop.isEmpty()));
        stop.ifPresent(change::add);
        json.put("decision", "accepted").put("verdict", "committed");
        json.putArray("settled_nodes").add(attempt.node);
        return receipt;
    }

    private Optional<Refusal> whyClosed() {
        Declaration.Node node = change.graph.plan.node(attempt.node);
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
            return Optional.of(new Refusal(
                    "unknown-outcome",
                    Refusal.noneOf(submission.outcome(), "an outcome of " + node.id(), node.outcomeIds()),
                    "outcome_id"));
        } else if (attempt.rejections.size() >= MAX_REJECTIONS) {
            return refusal("too-many-submissions", MAX_REJECTIONS + " were rejected; the attempt needs a retry");
        }
        return Optional.empty();
    }

    private Optional<Refusal> whyUnapproved(@Nullable Approvals policy) {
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
            change.add(new Fact.ApprovalRequested(
                    attempt.id, policy.usual(change.graph.declarer), what, submission.id(), 0));
            state = "pending";
        }
        return switch (state) {
            case "pending" -> refusal(Receipt.APPROVAL_PENDING, "the attempt waits for an approval");
            case "expired" -> refusal("approval-expired", "its approval was not given in time");
            case "rejected" ->
                refusal(
                        "approval-rejected",
                        "its approval was refused: "
                                + attempt.decision.orElseThrow().reason());
            default -> Optional.empty();
        };
    }

    private Optional<Fact.Finished> bound(Loop loop) {
        Declaration.Stall progress = loop.progress();
        if (attempt.run.rounds(loop).traversals >= loop.maxTraversals()) {
            return Optional.of(new Fact.Finished(
                    "loop-exhausted", loop.id() + " has gone round its " + loop.maxTraversals() + " time(s)", ""));
        } else if (progress != null && attempt.run.unchangedAfter(loop, submission) >= progress.maxUnchanged()) {
            return Optional.of(new Fact.Finished(
                    "progress-stalled",
                    loop.id() + " brought no change in " + progress.maxUnchanged() + " round(s)",
                    ""));
        }
        return Optional.empty();
    }

    private static Optional<Refusal> refusal(String code, String message) {
        return Optional.of(new Refusal(code, message, ""));
    }
}
