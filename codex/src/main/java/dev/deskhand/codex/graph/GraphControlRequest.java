package dev.deskhand.codex.graph;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.deskhand.core.schema.Arg;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code graph_control}. */
public record GraphControlRequest(
        @Arg(max = 128) String graphId,
        @Arg Command command,
        @Arg(max = 2000) String reason,

        @Arg(value = "Not with cancel. Without it, retry starts a new run", min = 0) @Nullable
        String nodeId,

        @Arg(value = "Refuse unless this is the node's current attempt", min = 0) @Nullable
        String attemptId,

        @Arg(value = "Who is asked: a thread id, or console", min = 0, max = 200) @Nullable
        String approverSessionId,

        @Arg(value = "When the request lapses, in epoch ms", min = 1) @Nullable
        Long expiresAt) {

    public enum Command {
        CANCEL("cancel"),
        BUDGET_STOP("budget-stop"),
        FAILURE("failure"),
        TIMEOUT("timeout"),
        RETRY("retry"),
        APPROVAL_REQUEST("approval-request"),
        APPROVE("approve"),
        REJECT("reject");

        private final String word;

        Command(String word) {
            this.word = word;
        }

        /** As callers write it, and as it is stored. */
        @JsonValue
        @Override
        public String toString() {
            return word;
        }
    }
}
