package dev.deskhand.browser.engine;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * One frame's document, until the frame navigates. Equal documents are the same object. Each method fails with {@code
 * execution_context_destroyed} once the document, or an element that it is given, has gone.
 */
public interface FrameDocument {
    /** Makes one of the requests in {@code requests.js}. */
    default JsonNode ask(Deadline deadline, String request, @Nullable Object... values) {
        ArrayNode message = Json.array().add(request);
        for (Object value : values) {
            message.add(value == null ? message.nullNode() : Json.tree(value));
        }
        JsonNode answer = Json.parse(answer(Json.write(message), deadline));
        if (answer.has("gone")) {
            throw BrowserFailures.elementRemoved();
        }
        return answer.path("value");
    }

    String answer(String request, Deadline deadline);

    /** The document that a frame element shows; empty while it has none. */
    Optional<FrameDocument> inside(int frameElement, Deadline deadline);

    void setFiles(int input, List<Path> files, Deadline deadline);

    /** Lets the next outline know which elements have click listeners, where the engine can see them. */
    default void findListeners(Deadline deadline) {}

    /** Runs a script of ours in the page's own world, before any later request. Where that is not done, timers go unseen. */
    default void runInPage(String expression, Deadline deadline) {}

    /** Whether the document is known to have gone. */
    boolean gone();
}
