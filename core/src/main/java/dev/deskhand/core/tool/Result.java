package dev.deskhand.core.tool;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a call returns. The text stands alone, since most hosts show a model nothing else.
 *
 * @param metadata values that {@link Json} can write, for programs
 * @param failure why the call failed, which the text and the metadata also say
 */
public record Result(
        String text, Map<String, @Nullable Object> metadata, List<Image> images, Optional<Failure> failure) {
    /** An encoded picture. */
    public record Image(String mime, byte[] data) {}

    public Result(String text, Map<String, @Nullable Object> metadata, List<Image> images) {
        this(text, metadata, images, Optional.empty());
    }

    public static Result of(String text) {
        return new Result(text, Map.of(), List.of());
    }

    public static Result of(Failure failure) {
        return of("Error: " + failure.getMessage()).failing(failure);
    }

    /** The same text and images, as the result of a call that failed. */
    public Result failing(Failure why) {
        return new Result(text, metadata, images, Optional.of(why))
                .with("error", true)
                .with("code", why.code().wireName())
                .with(why.details());
    }

    public boolean ok() {
        return !Boolean.TRUE.equals(metadata.get("error"));
    }

    public boolean failedWith(Code code) {
        return failure.filter(why -> why.code() == code).isPresent();
    }

    public Result with(String key, @Nullable Object value) {
        var more = new LinkedHashMap<String, @Nullable Object>(metadata);
        more.put(key, value);
        return new Result(text, Collections.unmodifiableMap(more), images, failure);
    }

    public Result with(Map<String, ? extends @Nullable Object> entries) {
        var more = new LinkedHashMap<String, @Nullable Object>(metadata);
        more.putAll(entries);
        return new Result(text, Collections.unmodifiableMap(more), images, failure);
    }

    /** Adds the entry unless there is no value. */
    public Result withOptional(String key, @Nullable Object value) {
        return value == null ? this : with(key, value);
    }

    public Result with(Image image) {
        return new Result(
                text, metadata, Stream.concat(images.stream(), Stream.of(image)).toList(), failure);
    }

    public Result withText(String other) {
        return new Result(other, metadata, images, failure);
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
