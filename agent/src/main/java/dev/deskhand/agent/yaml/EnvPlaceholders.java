package dev.deskhand.agent.yaml;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Replaces {@code {env:NAME}}. One whose variable is unset stays as it is, and a value is never read again. */
public final class EnvPlaceholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{env:([A-Za-z_][A-Za-z0-9_]{0,200})}");

    /** A placeholder, and the value that it is written in. */
    public record Use(String variable, DocumentNode where) {}

    private EnvPlaceholders() {}

    public static String fill(String text, Environment environment) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(environment.variables().getOrDefault(found.group(1), found.group())));
    }

    public static DocumentNode fill(DocumentNode block, Environment environment) {
        return block.holding(fill(block.json(), environment));
    }

    /** Fills them, and reports each one whose variable is unset. */
    public static DocumentNode fill(DocumentNode block, Environment environment, Consumer<DoctorFinding> report) {
        for (Use use : in(block)) {
            if (!environment.variables().containsKey(use.variable())) {
                report.accept(use.where()
                        .limited(
                                use.variable() + " is not set, so its placeholder stays as it is",
                                "set it where the host starts Deskhand"));
            }
        }
        return fill(block, environment);
    }

    /** The variables that the text names. */
    public static List<String> in(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    public static List<Use> in(DocumentNode block) {
        var uses = new ArrayList<Use>();
        block.text().ifPresent(text -> in(text).forEach(variable -> uses.add(new Use(variable, block))));
        block.items().forEach(item -> uses.addAll(in(item)));
        block.entries().values().forEach(value -> uses.addAll(in(value)));
        return uses;
    }

    private static JsonNode fill(JsonNode json, Environment environment) {
        if (json.isString()) {
            return JsonNodeFactory.instance.stringNode(fill(json.asString(), environment));
        } else if (json.isArray()) {
            return Json.array()
                    .addAll(json.valueStream()
                            .map(item -> fill(item, environment))
                            .toList());
        } else if (json.isObject()) {
            ObjectNode filled = Json.object();
            json.forEachEntry((key, value) -> filled.set(key, fill(value, environment)));
            return filled;
        }
        return json;
    }
}
