package dev.deskhand.core.tool;

import dev.deskhand.core.json.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The client that waits for a call, where its transport carries more than progress.
 *
 * @param meta the object that it sent beside the arguments, which is MCP's {@code _meta}
 * @param sampler its own model, if it lends that
 */
public record Requester(Progress progress, JsonNode meta, Optional<Sampler> sampler) implements Progress {
    static Requester behind(Progress progress) {
        return progress instanceof Requester known ? known : new Requester(progress, Json.object(), Optional.empty());
    }

    /** The same client for the steps of a call, whose counts would not grow in line with the call's own. */
    public Requester withoutProgress() {
        return new Requester(Progress.IGNORED, meta, sampler);
    }

    @Override
    public void report(double done, double total, String message) {
        progress.report(done, total, message);
    }
}
