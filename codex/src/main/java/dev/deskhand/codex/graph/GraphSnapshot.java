package dev.deskhand.codex.graph;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.deskhand.codex.plan.GraphJson.Keyword;
import dev.deskhand.codex.plan.OutcomeValidators;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that is known of one run at one moment. Times are in epoch milliseconds. */
public record GraphSnapshot(
        @JsonUnwrapped Heading heading,
        String planRevision,
        String declaredBy,
        long startedAt,
        long updatedAt,
        List<Node> nodes,
        List<Edge> edges,
        List<Notice> notices,
        List<Attempt> attempts,
        List<Control> control,
        List<Approval> approvals,
        List<Decision> decisions,
        List<UnsettledEffect> unsettledEffects,
        @Nullable Stop stop,
        Budget budget,
        List<Loop> loops,
        List<Run> runs) {

    public enum Phase implements Keyword {
        EXECUTING,
        COMPLETE,
        STOPPED
    }

    public enum NodeStatus implements Keyword {
        PENDING,
        DISPATCHED,
        SETTLED
    }

    public enum Execution implements Keyword {
        RUNNING,
        COMPLETED,
        FAILED,
        UNKNOWN
    }

    /** What is known of the request to stop a worker. */
    public enum Interruption implements Keyword {
        REQUESTED,
        CONFIRMED,
        NOT_STARTED,
        UNSUPPORTED;

        @Override
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum ApprovalStatus implements Keyword {
        NONE,
        PENDING,
        APPROVED,
        REJECTED,
        EXPIRED,
        WITHDRAWN
    }

    public enum Acceptance implements Keyword {
        ACCEPTED,
        REJECTED
    }

    public record Heading(String graphId, String runId, Phase phase) {}

    public record Node(
            String nodeId,
            String agent,
            NodeStatus status,
            @Nullable String attemptId,
            @Nullable Execution execution,
            @JsonUnwrapped @Nullable Output result,
            String prompt) {}

    public record Output(
            String outcome,
            @Nullable JsonNode output,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> evidence) {}

    public record Edge(String from, String to, String outcome, boolean back, boolean taken) {}

    /** Something that will not mend itself. */
    public record Notice(
            String kind, String nodeId, @Nullable String attemptId, String message) {}

    public record AttemptRef(String nodeId, String attemptId) {}

    public record Attempt(
            @JsonUnwrapped AttemptRef of,
            long dispatchedAt,
            Execution execution,
            @Nullable String threadId,
            @Nullable String turnId,
            @Nullable Interruption cancellation) {}

    /** @param of absent for a command to the whole run */
    public record Control(@JsonUnwrapped @Nullable AttemptRef of, String command, String reason, String by) {}

    public record Approval(
            @JsonUnwrapped AttemptRef of,
            ApprovalStatus status,
            String approver,
            String reason,
            @Nullable Long expiresAt,
            @Nullable String decidedBy) {}

    public record Decision(
            @JsonUnwrapped AttemptRef of,
            Acceptance decision,
            @JsonUnwrapped Output result,
            @Nullable List<OutcomeValidators.Verdict> requirements) {}

    /** An attempt that may have done work which no outcome accounts for. */
    public record UnsettledEffect(@JsonUnwrapped AttemptRef of, Execution execution) {}

    public record Stop(String reason, String detail) {}

    public record Budget(
            int executions, @JsonInclude @Nullable Integer maxExecutions) {}

    public record Loop(String loopId, int traversals, int maxTraversals, int unchanged, List<String> nodes) {}

    public record Run(String runId, Phase phase, long startedAt) {}

    public boolean executing() {
        return heading.phase() == Phase.EXECUTING;
    }
}
