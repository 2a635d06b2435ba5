package dev.deskhand.agent.host;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;

/** A tool's output or a model's error. Each host shapes these in its own way, and modules get them as they came. */
public record HostPayload(JsonNode json) {
    private static final List<String> TEXT_FIELDS = List.of("output", "error", "message", "text", "content", "data");

    public HostPayload {
        json = json.isMissingNode() ? NullNode.getInstance() : json;
    }

    public static HostPayload of(String text) {
        return new HostPayload(JsonNodeFactory.instance.stringNode(text));
    }

    /** A string as it is; of an object, its first text among the usual fields, else its JSON. */
    public String text() {
        return json.isNull() ? "" : firstText(json).orElseGet(json::toString);
    }

    /** The length of its texts. A picture's bytes, which some hosts put beside them, do not count. */
    public int shownLength() {
        return lengthOf(json);
    }

    private static int lengthOf(JsonNode value) {
        if (value.isString()) {
            return value.stringValue().length();
        } else if (value.path("isImage").asBoolean(false)
                || Set.of("image", "audio", "pdf", "base64")
                        .contains(value.path("type").stringValue(""))) {
            return 0;
        }
        return value.valueStream().mapToInt(HostPayload::lengthOf).sum();
    }

    /** Every word in it, the names of fields included. */
    public String wholeText() {
        return json.isString() ? json.stringValue() : json.toString();
    }

    /** Whether it has the fields of an error that a model's provider has sent. */
    public boolean isApiError() {
        return json.path("error").has("type") || json.has("code") || json.has("status");
    }

    private static Optional<String> firstText(JsonNode value) {
        return value.isString()
                ? Optional.of(value.stringValue())
                : TEXT_FIELDS.stream()
                        .filter(value::has)
                        .flatMap(field -> firstText(value.path(field)).stream())
                        .findFirst();
    }
}
