package dev.deskhand.core.document;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.DoctorFinding;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.JsonNodeFactory;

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
        return block.holding(block.mapScalars(value -> value.json().isString()
                ? JsonNodeFactory.instance.stringNode(fill(value.json().asString(), environment))
                : value.json()));
    }

    /** Fills them, and reports each one whose variable is unset. */
    public static DocumentNode fill(DocumentNode block, Environment environment, Consumer<DoctorFinding> report) {
        for (Use use : in(block)) {
            if (!environment.variables().containsKey(use.variable())) {
                String cause = use.variable() + " is not set, so its placeholder stays as it is";
                report.accept(use.where().limited(cause, "set it where the host starts Deskhand"));
            }
        }
        return fill(block, environment);
    }

    /** The variables that the text names. */
    public static List<String> in(String text) {
        Matcher placeholders = PLACEHOLDER.matcher(text);
        return placeholders.results().map(found -> found.group(1)).distinct().toList();
    }

    public static List<Use> in(DocumentNode block) {
        return block.scalars()
                .flatMap(value -> in(value.text().orElse("")).stream().map(variable -> new Use(variable, value)))
                .toList();
    }
}
