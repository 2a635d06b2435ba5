package dev.deskhand.server.console;

import dev.deskhand.core.config.UserSettings;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaField;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.session.ComputerSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The desktop settings as a form. Only plain values are in it, so it never holds a token. */
record SettingsForm(UserSettings file) {
    private static final Set<String> PLAIN = Set.of("string", "integer", "boolean");
    private static final RecordSchema<ComputerSettings> SHAPE = RecordSchema.of(ComputerSettings.class);

    /**
     * One setting.
     *
     * @param schema its type, bounds and description
     * @param value what the user's file says, if anything
     */
    record Row(
            String name,
            JsonNode schema,
            @Nullable JsonNode value,
            @Nullable Object standard) {}

    Map<String, ?> read() {
        ObjectNode written = file.written(ComputerSettings.SECTION);
        List<Row> rows = fields().map(field -> new Row(
                        field.name(),
                        field.schema(),
                        written.get(field.name()),
                        SHAPE.valueOf(field.name(), Json.object()).orElse(null)))
                .toList();
        return Map.of("file", file.file().toString(), "rows", rows);
    }

    /** Returns the form as it then is. */
    Map<String, ?> save(ObjectNode changes) {
        changes.forEachEntry((name, value) -> {
            if (!value.isValueNode() || fields().noneMatch(field -> field.name().equals(name))) {
                throw Failure.invalid(Texts.quote(name, 60) + " cannot be set like that here", "edit " + file.file());
            }
        });
        file.change(ComputerSettings.SECTION, changes);
        return read();
    }

    private static Stream<SchemaField> fields() {
        return SHAPE.fields().stream()
                .filter(field -> !field.verbatim())
                .filter(field -> PLAIN.contains(field.schema().path("type").asString()));
    }
}
