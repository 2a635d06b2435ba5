package dev.deskhand.core.tool;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a call returns. The text stands alone, since most hosts show a model nothing else.
 *
 * @param metadata values that {@link Json} can write, for programs
 * @param omissions what a read left out, which the text also says
 * @param failure why the call failed, which the text and the metadata also say
 * @param value what the tool found or did, for code in this process; no client is sent it
 */
public record Result(
        String text,
        Map<String, @Nullable Object> metadata,
        List<Image> images,
        List<Omission> omissions,
        Optional<Failure> failure,
        @Nullable Object value) {
    /** An encoded picture. */
    public record Image(String mime, byte[] data) {}

    public Result(String text, Map<String, @Nullable Object> metadata, List<Image> images) {
        this(text, metadata, images, List.of(), Optional.empty(), null);
    }

    public static Result of(String text) {
        return new Result(text, Map.of(), List.of());
    }

    /** One page of a long text after a heading, which may be empty, and how to get the next. */
    public static Result of(String heading, TextExcerpt page) {
        return of(heading.isEmpty() ? page.body() : heading + "\n" + page.body())
                .omitting(page.rest())
                .with("truncated", page.truncated())
                .withOptional("next_offset", page.truncated() ? page.end() : null);
    }

    public static Result of(Failure failure) {
        return of("Error: " + failure.getMessage()).failing(failure);
    }

    /** The same text and images, as the result of a call that failed. */
    public Result failing(Failure why) {
        return new Result(text, metadata, images, omissions, Optional.of(why), value)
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

    public Result withValue(Object other) {
        return new Result(text, metadata, images, omissions, failure, other);
    }

    public <T> Optional<T> value(Class<T> type) {
        return Optional.ofNullable(value).filter(type::isInstance).map(type::cast);
    }

    public Result with(String key, @Nullable Object entry) {
        return with(Collections.singletonMap(key, entry));
    }

    public Result with(Map<String, ? extends @Nullable Object> entries) {
        var more = new LinkedHashMap<String, @Nullable Object>(metadata);
        more.putAll(entries);
        return new Result(text, Collections.unmodifiableMap(more), images, omissions, failure, value);
    }

    /** Adds the entry unless there is no value. */
    public Result withOptional(String key, @Nullable Object entry) {
        return entry == null ? this : with(key, entry);
    }

    public Result with(Image image) {
        return new Result(text, metadata, joined(images, List.of(image)), omissions, failure, value);
    }

    public Result withText(String other) {
        return new Result(other, metadata, images, omissions, failure, value);
    }

    /** Says what is missing, in a line each after the text. */
    public Result omitting(Collection<Omission> more) {
        var lines = new StringBuilder(text);
        for (Omission omission : more) {
            boolean atLineStart = lines.isEmpty() || lines.charAt(lines.length() - 1) == '\n';
            lines.append(atLineStart ? "" : "\n").append(omission);
        }
        return withText(lines.toString()).carrying(more);
    }

    /** Keeps what is missing without a line for it, for a text that must stay JSON or already has the line. */
    public Result carrying(Collection<Omission> more) {
        return new Result(text, metadata, images, joined(omissions, more), failure, value);
    }

    public Result omitting(Optional<Omission> perhaps) {
        return omitting(perhaps.stream().toList());
    }

    public Result omitting(Omission omission) {
        return omitting(List.of(omission));
    }

    /** The same result with every text but its metadata changed, as when a secret is masked. */
    public Result reworded(UnaryOperator<String> change) {
        List<Omission> changed = omissions.stream()
                .map(one -> new Omission(one.kind(), change.apply(one.what()), change.apply(one.remedy())))
                .toList();
        return new Result(change.apply(text), metadata, images, changed, failure.map(f -> f.reworded(change)), value);
    }

    /** The form that REST and the command line give: ok, text, metadata, and images in Base64. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("ok", ok()).put("text", text).set("metadata", Json.tree(metadata));
        ArrayNode pictures = json.putArray("images");
        images.forEach(image -> pictures.addObject().put("mime", image.mime()).put("data", image.data()));
        return json;
    }

    /** This result, followed by the text, metadata, images and omissions of another. */
    public Result plus(Result more) {
        var both = new Result(text, metadata, joined(images, more.images), omissions, failure, value);
        return both.plusLine(more.text).carrying(more.omissions).with(more.metadata);
    }

    public Result plusLine(String line) {
        return withText(text + "\n" + line);
    }

    private static <T> List<T> joined(List<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
