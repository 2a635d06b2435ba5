package dev.deskhand.codex.graph;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deskhand.codex.plan.OutcomeValidators;
import java.util.List;

/** One thing that happened to a graph. Facts are the stored format: a released one keeps the names given here. */
sealed interface GraphFact {
    @JsonTypeName("run-started")
    record RunStarted(@JsonProperty("reason") String reason) implements GraphFact {}

    /**
     * An attempt was handed over. It is stored before anything is launched, so no crash can launch it twice.
     *
     * @param inputs the ids of the attempts whose results it gets
     */
    @JsonTypeName("dispatched")
    record Dispatched(
            @JsonProperty("node") String node,
            @JsonProperty("owner") String owner,
            @JsonProperty("inputs") List<String> inputs)
            implements GraphFact {}

    @JsonTypeName("thread-bound")
    record ThreadBound(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("thread") String thread) implements GraphFact {}

    @JsonTypeName("turn-started")
    record TurnStarted(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("turn") String turn) implements GraphFact {}

    @JsonTypeName("ended")
    record Ended(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("ending") WorkerEnding ending,
            @JsonProperty("detail") String detail)
            implements GraphFact {}

    @JsonTypeName("rejected")
    record Rejected(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("submission") OutcomeSubmission submission,
            @JsonProperty("requirements") List<OutcomeValidators.Verdict> requirements)
            implements GraphFact {}

    /** @param routes false where its edges are not taken, as at a loop's bound */
    @JsonTypeName("settled")
    record Settled(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("submission") OutcomeSubmission submission,
            @JsonProperty("routes") boolean routes)
            implements GraphFact {}

    /** A command that ends one attempt: {@code failure}, {@code timeout} or {@code retry}. */
    @JsonTypeName("controlled")
    record Controlled(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("command") GraphControlRequest.Command command,
            @JsonProperty("reason") String reason,
            @JsonProperty("by") String by)
            implements GraphFact {}

    /**
     * An attempt's outcome must wait for a decision.
     *
     * @param submission the id of the one outcome that the request is about; empty if it is about any
     * @param expiresAt epoch milliseconds; 0 for never
     */
    @JsonTypeName("approval-requested")
    record ApprovalRequested(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("approver") String approver,
            @JsonProperty("reason") String reason,
            @JsonProperty("submission") String submission,
            @JsonProperty("expiresAt") long expiresAt)
            implements GraphFact {}

    @JsonTypeName("approval-decided")
    record ApprovalDecided(
            @JsonProperty("attempt") String attempt,
            @JsonProperty("approved") boolean approved,
            @JsonProperty("reason") String reason,
            @JsonProperty("by") String by)
            implements GraphFact {}

    /** @param stop why the run stopped, or the command that stopped it; empty if it is complete */
    @JsonTypeName("finished")
    record Finished(
            @JsonProperty("stop") String stop,
            @JsonProperty("detail") String detail,
            @JsonProperty("by") String by) implements GraphFact {}
}
