package dev.deskhand.app.install;

import dev.deskhand.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** TOML that keeps its servers as tables under one top-level key. */
record TomlFormat(String container) implements ServersFormat {
    private static final TomlMapper MAPPER = new TomlMapper();

    /**
     * A table's header or a key with its value, on lines {@code from} up to {@code to}.
     *
     * @param table the table that it opens or is in
     * @param content what it would mean in a file of its own
     */
    private record Statement(int from, int to, boolean header, List<String> table, JsonNode content) {}

    @Override
    public JsonNode parse(String text) {
        JsonNode document = MAPPER.readTree(text);
        return document.isMissingNode() ? Json.object() : document;
    }

    @Override
    public String put(String text, ObjectNode entry) {
        JsonNode before = entryIn(parse(text));
        String ending = HostFileFormat.lineEnding(text);
        return HostFileFormat.editLines(text, lines -> {
            if (ownTable(lines).stream().noneMatch(Statement::header)) {
                drop(lines);
                lines.addAll(lines.isEmpty() ? List.of() : List.of(ending));
                lines.add("[" + container + "." + NAME + "]" + ending);
                entry.forEachEntry((key, value) -> lines.add(assignment(key, value) + ending));
                return;
            }
            entry.forEachEntry((key, value) -> {
                if (!value.equals(before.path(key))) {
                    assign(lines, key, assignment(key, value) + ending);
                }
            });
        });
    }

    @Override
    public String remove(String text, Set<String> kept) {
        return HostFileFormat.editLines(text, this::drop);
    }

    private void assign(List<String> lines, String key, String line) {
        List<Statement> table = ownTable(lines);
        Optional<Statement> old = table.stream()
                .filter(statement -> !statement.header() && statement.content().has(key))
                .findFirst();
        old.ifPresent(
                statement -> lines.subList(statement.from(), statement.to()).clear());
        lines.add(old.map(Statement::from).orElse(table.getLast().to()), line);
    }

    /** Removes the entry's statements, and the blank line before each of its headers. */
    private void drop(List<String> lines) {
        for (Statement statement : statements(lines).reversed()) {
            var path = new ArrayList<>(statement.table());
            path.addAll(statement.header() ? List.of() : pathIn(statement.content()));
            if (path.size() >= 2 && path.subList(0, 2).equals(List.of(container, NAME))) {
                boolean spaced = statement.header()
                        && statement.from() > 0
                        && lines.get(statement.from() - 1).isBlank();
                lines.subList(statement.from() - (spaced ? 1 : 0), statement.to())
                        .clear();
            }
        }
    }

    private List<Statement> ownTable(List<String> lines) {
        return statements(lines).stream()
                .filter(statement -> statement.table().equals(List.of(container, NAME)))
                .toList();
    }

    /** A statement is the fewest whole lines that parse, so a header inside a long string is never taken for one. */
    private List<Statement> statements(List<String> lines) {
        var statements = new ArrayList<Statement>();
        List<String> table = List.of();
        for (int from = 0, to = 1; to <= lines.size(); to++) {
            String text = String.join("", lines.subList(from, to));
            JsonNode content;
            try {
                content = parse(text);
            } catch (JacksonException _) {
                continue;
            }
            boolean header = text.stripLeading().startsWith("[");
            table = header ? pathIn(content) : table;
            if (!content.isEmpty()) {
                statements.add(new Statement(from, to, header, table, content));
            }
            from = to;
        }
        return statements;
    }

    /** The keys that lead down for as long as there is only one. */
    private static List<String> pathIn(JsonNode content) {
        var path = new ArrayList<String>();
        for (JsonNode node = content; node.isObject() && node.size() == 1; node = node.path(path.getLast())) {
            path.addAll(node.propertyNames());
        }
        return path;
    }

    private static String assignment(String key, JsonNode value) {
        return (key.matches("[\\w-]+") ? key : Json.write(key)) + " = " + write(value);
    }

    private static String write(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(TomlFormat::write).collect(Collectors.joining(", ", "[", "]"));
        } else if (value.isObject()) {
            return value.propertyStream()
                    .map(member -> assignment(member.getKey(), member.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        return Json.write(value);
    }
}
