package dev.deskhand.app.docs;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaField;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes {@code docs/tools.md} from the declarations. */
final class ToolsPage {
    private ToolsPage() {}

    static String of(List<ToolFamily> families) {
        var page = new StringBuilder("""
                # Tools

                This page is made from the tools' declarations by `scripts/test --unit -DupdateDocs`.

                A result is one block of text, then any images; over MCP its metadata is in `_meta["deskhand/metadata"]`. A
                failure reads `Error: <code>: <cause>; <next step>.` and its metadata has `error: true` and `code`. An unknown
                argument is refused with the nearest valid name. A slip whose meaning is plain is accepted: `"640"`, `"true"`,
                an array inside a string, `null` for an absent argument. Required arguments are **bold**.
                """);
        page.append("\nThe codes: ")
                .append(Arrays.stream(Code.values())
                        .map(code -> "`" + code.wireName() + "`")
                        .sorted()
                        .collect(Collectors.joining(", ")))
                .append(".\n");
        for (ToolFamily family : families) {
            page.append("\n## The `").append(family.name()).append("` namespace\n");
            family.tools()
                    .forEach(tool -> page.append("\n### `")
                            .append(tool.name())
                            .append("`\n\n")
                            .append(tool.description())
                            .append(tool.effect() == Tool.Effect.READS ? " Read-only." : "")
                            .append("\n")
                            .append(table("Argument", tool.schema())));
            family.section()
                    .ifPresent(section -> page.append("\n### Settings under `")
                            .append(section.key())
                            .append("`\n")
                            .append(table("Key", RecordSchema.of(section.type()))));
        }
        return page.toString();
    }

    private static String table(String heading, RecordSchema<?> shape) {
        if (shape.fields().isEmpty()) {
            return "";
        }
        var table = new StringBuilder("\n| " + heading + " | Type | Notes |\n|---|---|---|\n");
        for (SchemaField field : shape.fields()) {
            String name = "`" + field.name() + "`";
            String notes = Stream.of(field.description(), field.lengthLimit())
                    .filter(note -> !note.isEmpty())
                    .collect(Collectors.joining("; "));
            table.append("| ")
                    .append(field.required() ? "**" + name + "**" : name)
                    .append(" | ")
                    .append(typeOf(field.schema()))
                    .append(" | ")
                    .append(notes.replace("|", "\\|"))
                    .append(" |\n");
        }
        return table.toString();
    }

    private static String typeOf(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.path("enum")
                    .valueStream()
                    .map(choice -> "`" + choice.asString() + "`")
                    .collect(Collectors.joining(", "));
        } else if (schema.has("items")) {
            return "array of " + typeOf(schema.path("items"));
        } else if (schema.has("properties")) {
            return "`{" + String.join(", ", schema.path("properties").propertyNames()) + "}`";
        } else if (schema.has("additionalProperties")) {
            return "map to " + typeOf(schema.path("additionalProperties"));
        }
        return schema.path("type").asString();
    }
}
