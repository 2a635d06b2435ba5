package dev.deskhand.core.tool;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a call returns. The text stands alone, since most hosts show a model nothing else.
 *
 * @param metadata values that {@link Json} can write, for programs
 */
public record Result(String text, Map<String, @Nullable Object> metadata, List<Image> images) {
    /** An encoded picture. */
    public record Image(String mime, byte[] data) {}

    public static Result of(String text) {
        return new Result(text, Map.of(), List.of());
    }

    public static Result of(Failure failure) {
        return of("Error: " + failure.getMessage())
                .with("error", true)
                .with("code", failure.code().wireName())
                .with(failure.details());
    }

    public boolean ok() {
        return !Boolean.TRUE.equals(metadata.get("error"));
    }

    public Result with(String key, @Nullable Object value) {
        var more = new LinkedHashMap<String, @Nullable Object>(metadata);
        more.put(key, value);
        return new Result(text, Collections.unmodifiableMap(more), images);
    }

    public Result with(Map<String, ? extends @Nullable Object> entries) {
        var more = new LinkedHashMap<String, @Nullable Object>(metadata);
        more.putAll(entries);
        return new Result(text, Collections.unmodifiableMap(more), images);
    }

    /** Adds the entry unless there is no value. */
    public Result withOptional(String key, @Nullable Object value) {
        return value == null ? this : with(key, value);
    }

    public Result with(Image image) {
        return new Result(
                text, metadata, Stream.concat(images.stream(), Stream.of(image)).toList());
    }

    public Result withText(String other) {
        return new Result(other, metadata, images);
    }

    /** The form that REST and the command line give: ok, text, metadata, and images in Base64. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("ok", ok()).put("text", text).set("metadata", Json.tree(metadata));
        ArrayNode pictures = json.putArray("images");
        images.forEach(image -> pictures.addObject().put("mime", image.mime()).put("data", image.data()));
        return json;
    }

    public Result plusLine(String line) {
        return withText(text + "\n" + line);
    }
}
