package dev.deskhand.browser.cdp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session of the protocol: the browser, a tab, or a frame that has a process of its own. */
record CdpSession(CdpConnection link, String session) {
    /** Sends a command. Its parameters alternate between names and values; a null value is left out. */
    CompletableFuture<JsonNode> send(String method, @Nullable Object... parameters) {
        ObjectNode params = Json.object();
        for (int i = 0; i < parameters.length; i += 2) {
            Object value = parameters[i + 1];
            if (value != null) {
                params.set(String.valueOf(parameters[i]), Json.tree(value));
            }
        }
        return link.send(session, method, params);
    }

    JsonNode call(Deadline deadline, String method, @Nullable Object... parameters) {
        deadline.checkCancelled();
        return deadline.await(send(method, parameters), "waiting for the browser to answer");
    }

    /** Sends a command whose answer changes nothing for us. */
    void tell(String method, @Nullable Object... parameters) {
        var _ = send(method, parameters);
    }

    void listen(BiConsumer<String, JsonNode> listener) {
        link.listen(session, listener);
    }

    /** The session that an event about attaching or detaching names. */
    CdpSession named(JsonNode event) {
        return new CdpSession(link, event.path("sessionId").asString(""));
    }

    /** Attaches to new tabs, or within a tab to new frames and workers, and holds each before it runs or loads. */
    CompletableFuture<JsonNode> attachToNew() {
        return send(
                "Target.setAutoAttach",
                "autoAttach",
                true,
                "waitForDebuggerOnStart",
                true,
                "flatten",
                true,
                "filter",
                session.isEmpty() ? List.of(Map.of("type", "page")) : null);
    }
}
