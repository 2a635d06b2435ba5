package dev.deskhand.codex.graph;

import dev.deskhand.codex.graph.GraphSnapshot.ApprovalStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One dispatch of a node, as its facts leave it. */
final class NodeAttempt {
    final String id;
    final GraphRun run;
    final String node;
    final String owner;
    final List<String> inputs;
    final long dispatchedAt;
    final List<GraphFact.Rejected> rejections = new ArrayList<>();

    @Nullable
    String thread;

    @Nullable
    String turn;

    Optional<GraphFact.Ended> ended = Optional.empty();
    Optional<OutcomeSubmission> accepted = Optional.empty();
    Optional<GraphFact.Controlled> control = Optional.empty();
    Optional<GraphFact.ApprovalRequested> approval = Optional.empty();
    Optional<GraphFact.ApprovalDecided> decision = Optional.empty();

    /** The command that replaced it with a later attempt. */
    Optional<GraphFact.Controlled> retry = Optional.empty();

    /** The place of its settling among the graph's facts. */
    int settledAt;

    NodeAttempt(String id, GraphRun run, GraphFact.Dispatched dispatch, long at) {
        this.id = id;
        this.run = run;
        node = dispatch.node();
        owner = dispatch.owner();
        inputs = dispatch.inputs();
        dispatchedAt = at;
    }

    /** Whether it can still settle its node. */
    boolean open() {
        return accepted.isEmpty() && control.isEmpty() && retry.isEmpty() && run.executing();
    }

    /** Whether its worker may go on. One that has settled may finish its turn, unless a command stopped the run. */
    boolean wanted() {
        return open() || (accepted.isPresent() && !run.stoppedByCommand());
    }

    /** A lost worker or a failed launch keeps its place, so that a broken Codex is not started again and again. */
    boolean holdsPlace() {
        return open()
                && ended.map(end -> end.ending() == WorkerEnding.UNKNOWN || end.ending() == WorkerEnding.LAUNCH_FAILED)
                        .orElse(true);
    }

    GraphSnapshot.AttemptRef ref() {
        return new GraphSnapshot.AttemptRef(node, id);
    }

    ApprovalStatus approvalStatus(long now) {
        if (approval.isEmpty()) {
            return ApprovalStatus.NONE;
        } else if (decision.isPresent()) {
            return decision.get().approved() ? ApprovalStatus.APPROVED : ApprovalStatus.REJECTED;
        } else if (!open()) {
            return ApprovalStatus.WITHDRAWN;
        }
        long expiry = approval.get().expiresAt();
        return expiry > 0 && now >= expiry ? ApprovalStatus.EXPIRED : ApprovalStatus.PENDING;
    }

    /** Whether an approval that it needs can no longer come. */
    boolean isUnapproved(long now) {
        return approvalStatus(now) == ApprovalStatus.REJECTED || approvalStatus(now) == ApprovalStatus.EXPIRED;
    }
}
