package dev.deskhand.app.cli;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(description = "List the tools that this folder has, or show one tool's arguments.")
final class ToolsCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "TOOL",
            completionCandidates = ToolNameCompletions.class,
            description = "The tool to describe.")
    private String name = "";

    @Option(names = "--json", description = "Print names, descriptions and JSON Schemas.")
    private boolean json;

    @Override
    public Integer call() {
        JsonNode tools = new RuntimeRequest(terminal, false, null)
                .send("tools/list", Json.object())
                .path("tools");
        var byName = new LinkedHashMap<String, JsonNode>();
        tools.forEach(tool -> byName.put(tool.path("name").asString(), tool));
        JsonNode chosen = name.isEmpty() ? tools : byName.get(name);
        if (chosen == null) {
            throw new Failure(
                    Code.UNKNOWN_TOOL,
                    "there is no tool " + Texts.quote(name),
                    Spelling.advice(name, byName.keySet(), "the nearest is ", "run `deskhand tools`"));
        }
        if (json) {
            terminal.text().println(Json.write(chosen));
        } else if (name.isEmpty()) {
            printTable(byName, (_, tool) -> tool.path("description").asString().split("(?<=\\.) ", 2)[0], "");
        } else {
            describe(chosen);
        }
        return 0;
    }

    private void describe(JsonNode tool) {
        terminal.text().println(name + ": " + tool.path("description").asString() + "\n");
        JsonNode schema = tool.path("inputSchema");
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        var arguments = new LinkedHashMap<String, JsonNode>();
        schema.path("properties").forEachEntry(arguments::put);
        printTable(
                arguments,
                (key, argument) -> typeOf(argument)
                        + (required.contains(key) ? ", required" : "")
                        + (argument.has("description")
                                ? ": " + argument.path("description").asString()
                                : ""),
                "  ");
    }

    private static String typeOf(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.path("enum").valueStream().map(JsonNode::asString).collect(Collectors.joining("|"));
        } else if (schema.has("items")) {
            return "[" + typeOf(schema.path("items")) + "]";
        } else if (schema.has("properties")) {
            return "{" + String.join(", ", schema.path("properties").propertyNames()) + "}";
        }
        return schema.path("type").asString("any");
    }

    private void printTable(Map<String, JsonNode> rows, BiFunction<String, JsonNode, String> words, String indent) {
        int width = rows.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
        rows.forEach((key, row) ->
                terminal.text().println(indent + key + " ".repeat(width - key.length()) + words.apply(key, row)));
    }
}
