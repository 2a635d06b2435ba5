package dev.deskhand.server.mcp;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.toolbox.ToolConnection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The connections of the threads that share one MCP client, so that each has its own default session, page and refs.
 * The first thread, and a call that names none, are the client itself.
 */
final class ThreadConnections implements AutoCloseable {
    private static final int MAX_THREADS = 1000;

    private final Map<String, ToolConnection> others = new HashMap<>();
    private @Nullable String first;

    synchronized ToolConnection of(ToolConnection client, JsonNode meta) {
        String thread = meta.path("threadId").stringValue("");
        first = first == null && !thread.isEmpty() ? thread : first;
        if (thread.isEmpty() || thread.equals(first)) {
            return client;
        } else if (others.size() >= MAX_THREADS && !others.containsKey(thread)) {
            throw new Failure(
                    Code.TOO_LARGE, MAX_THREADS + " threads already share this connection", "start another server");
        }
        return others.computeIfAbsent(
                thread,
                _ -> client.sibling(client.caller().named(client.caller().id() + ":" + Digests.fileName(thread))));
    }

    @Override
    public synchronized void close() {
        others.values().forEach(ToolConnection::close);
    }
}
