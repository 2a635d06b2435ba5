package dev.deskhand.core.tool;

import dev.deskhand.core.json.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The client that waits for a call.
 *
 * @param meta the object that it sent beside the arguments, which is MCP's {@code _meta}
 * @param sampler its own model, if it lends that
 */
public record CallClient(Progress progress, JsonNode meta, Optional<ModelSampler> sampler) {
    /** A client that only takes the result. */
    public static final CallClient PLAIN = hearing(Progress.IGNORED);

    public static CallClient hearing(Progress progress) {
        return new CallClient(progress, Json.object(), Optional.empty());
    }

    /** The same client for the steps of a call, whose counts would not grow in line with the call's own. */
    public CallClient withoutProgress() {
        return new CallClient(Progress.IGNORED, meta, sampler);
    }
}
