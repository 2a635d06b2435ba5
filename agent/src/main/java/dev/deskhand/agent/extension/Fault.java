package dev.deskhand.agent.extension;

import dev.deskhand.core.json.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A failure that recovery knows the kind of.
 *
 * @param type such as {@code timeout}, or {@code unknown}
 * @param raw the error or output as the host gave it
 * @param timestamp milliseconds since 1970
 */
public record Fault(Category category, String type, String message, JsonNode raw, long timestamp) {
    /** As modules see it. */
    ObjectNode toJson() {
        return Json.object()
                .put("category", category.key())
                .put("errorType", type)
                .put("message", message)
                .set("raw", raw)
                .put("timestamp", timestamp);
    }
}
