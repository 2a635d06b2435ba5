package dev.deskhand.core.json;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes JSON. Records are written under their component names. */
public final class Json {
    /** How deep a document that we read may nest. */
    public static final int MAX_DEPTH = 200;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxStringLength(64 << 20)
                            .build())
                    .build())
            .build();

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    /** Throws {@link JacksonException} unless the text is one JSON value; blank text gives a missing node. */
    public static JsonNode parse(String text) {
        return MAPPER.readTree(text);
    }

    /**
     * Reads arguments that a person or a script wrote, where blank text means none.
     *
     * @param subject what to call the text in a failure, which never quotes it
     */
    public static JsonNode arguments(String text, String subject) {
        try {
            return text.isBlank() ? object() : parse(text);
        } catch (JacksonException e) {
            var at = e.getLocation();
            throw Failure.invalid(
                    subject + " is not JSON, or is nested over " + MAX_DEPTH + " deep"
                            + (at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")"),
                    "give one object, with names and strings in double quotes");
        }
    }

    /** The strings in a list, which may be missing. */
    public static List<String> strings(JsonNode list) {
        return list.valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }

    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** Changes {@code base} by laying the other over it, key by key at every depth. */
    public static ObjectNode overlay(ObjectNode base, ObjectNode over) {
        over.forEachEntry((key, value) -> base.set(
                key,
                base.get(key) instanceof ObjectNode inner && value instanceof ObjectNode change
                        ? overlay(inner, change)
                        : value));
        return base;
    }
}
