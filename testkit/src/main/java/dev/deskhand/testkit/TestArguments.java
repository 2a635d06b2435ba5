package dev.deskhand.testkit;

import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.Arrays;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;

/** Tool arguments, written briefly. */
public final class TestArguments {
    private TestArguments() {}

    /** Reads {@code {x: 1, button: 'left'}}. Each {@code %s} takes a value as JSON, so strings need no quoting. */
    public static JsonNode of(String template, Object... values) {
        Object[] encoded = Arrays.stream(values)
                .map(value -> Json.write(value instanceof Path ? value.toString() : value))
                .toArray();
        return Json.MAPPER
                .reader()
                .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                .with(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
                .readTree(values.length == 0 ? template : template.formatted(encoded));
    }
}
