package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Requests about one thread that several parts make. */
public final class ThreadRequests {
    private ThreadRequests() {}

    /** The thread without its turns; empty if Codex knows none of that id. */
    public static Optional<JsonNode> read(AppServer server, String id, Deadline deadline) {
        try {
            return Optional.of(server.call("thread/read", named(id), deadline).path("thread"));
        } catch (Failure failure) {
            if (failure.code() == Code.CODEX_REFUSED
                    && Stream.of("invalid thread id", "thread not loaded", "not found")
                            .anyMatch(failure.reason()::contains)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    public static ObjectNode named(String id) {
        return Json.object().put("threadId", id);
    }

    /** The parameters of {@code turn/start}. */
    public static ObjectNode turn(String id, String text) {
        ObjectNode params = named(id);
        params.putArray("input")
                .addObject()
                .put("type", "text")
                .put("text", text)
                .putArray("text_elements");
        return params;
    }

    /** The text of the last answer in a turn, as {@code turn/completed} describes it. */
    public static String lastAnswer(JsonNode turn) {
        return turn.path("items")
                .valueStream()
                .filter(item -> item.path("type").stringValue("").equals("agentMessage"))
                .reduce((_, later) -> later)
                .map(item -> item.path("text").stringValue(""))
                .orElse("");
    }
}
