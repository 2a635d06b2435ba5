package dev.deskhand.codex.graph;

import dev.deskhand.core.schema.Arg;
import java.util.Locale;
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
        CANCEL,
        BUDGET_STOP,
        FAILURE,
        TIMEOUT,
        RETRY,
        APPROVAL_REQUEST,
        APPROVE,
        REJECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
