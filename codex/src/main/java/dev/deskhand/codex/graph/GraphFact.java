package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.OutcomeValidators;
import java.util.List;

/** One thing that happened to a graph. Facts are the stored format: a released one keeps its name and its members. */
sealed interface GraphFact {
    record RunStarted(String reason) implements GraphFact {}

    /**
     * An attempt was handed over. It is stored before anything is launched, so no crash can launch it twice.
     *
     * @param inputs the ids of the attempts whose results it gets
     */
    record Dispatched(String node, String owner, List<String> inputs) implements GraphFact {}

    record ThreadBound(String attempt, String thread) implements GraphFact {}

    record TurnStarted(String attempt, String turn) implements GraphFact {}

    record Ended(String attempt, WorkerEnding ending, String detail) implements GraphFact {}

    record Rejected(String attempt, OutcomeSubmission submission, List<OutcomeValidators.Verdict> requirements)
            implements GraphFact {}

    /** @param routes false where its edges are not taken, as at a loop's bound */
    record Settled(String attempt, OutcomeSubmission submission, boolean routes) implements GraphFact {}

    /** A command that ends one attempt: {@code failure}, {@code timeout} or {@code retry}. */
    record Controlled(String attempt, String command, String reason, String by) implements GraphFact {}

    /**
     * An attempt's outcome must wait for a decision.
     *
     * @param submission the id of the one outcome that the request is about; empty if it is about any
     * @param expiresAt epoch milliseconds; 0 for never
     */
    record ApprovalRequested(String attempt, String approver, String reason, String submission, long expiresAt)
            implements GraphFact {}

    record ApprovalDecided(String attempt, boolean approved, String reason, String by) implements GraphFact {}

    /** @param stop why the run stopped, or the command that stopped it; empty if it is complete */
    record Finished(String stop, String detail, String by) implements GraphFact {}
}
