package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A function to call.
 *
 * @param namespace none is the engine's default one
 * @param metadata goes to the handler beside the data
 */
public record FunctionAddress(
        String function,
        @Nullable String namespace,
        @Nullable JsonNode metadata) {
    public static FunctionAddress inDefault(String function) {
        return new FunctionAddress(function, null, null);
    }

    ObjectNode invocation(JsonNode data) {
        ObjectNode message = Json.object()
                .put("type", "invokefunction")
                .put("function_id", function)
                .set("data", data);
        if (namespace != null) {
            message.put("namespace", namespace);
        }
        return metadata == null ? message : message.set("metadata", metadata);
    }
}
