package dev.deskhand.core.tool;

import dev.deskhand.core.json.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The client that waits for a call.
 *
 * @param meta the object that it sent beside the arguments, which is MCP's {@code _meta}
 * @param sampler its own model, if it lends that
 * @param ordered whether the call keeps its place among its caller's others; see {@link CallOrdering}
 */
public record CallClient(
        Progress progress, JsonNode meta, Optional<ModelSampler> sampler, boolean ordered, Optional<Options> options) {
    /** A client that only takes the result. */
    public static final CallClient PLAIN = hearing(Progress.IGNORED);

    /** What a client asks of one family's tools, in a type of that family. No argument of a call can set it. */
    public interface Options {}

    public CallClient(Progress progress, JsonNode meta, Optional<ModelSampler> sampler) {
        this(progress, meta, sampler, true, Optional.empty());
    }

    public static CallClient hearing(Progress progress) {
        return new CallClient(progress, Json.object(), Optional.empty());
    }

    /** The same client for the steps of a call, whose counts would not grow in line with the call's own. */
    public CallClient withoutProgress() {
        return new CallClient(Progress.IGNORED, meta, sampler, ordered, options);
    }

    /** For a caller that speaks for many strangers, none of whom should wait behind another. */
    public CallClient unordered() {
        return new CallClient(progress, meta, sampler, false, options);
    }

    public CallClient with(Options asked) {
        return new CallClient(progress, meta, sampler, ordered, Optional.of(asked));
    }

    public <T extends Options> Optional<T> options(Class<T> type) {
        return options.filter(type::isInstance).map(type::cast);
    }
}
