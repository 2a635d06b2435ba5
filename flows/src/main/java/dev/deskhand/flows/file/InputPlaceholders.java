package dev.deskhand.flows.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.ToolTraits.Surface;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** <code>${name}</code> in a step's text stands for an input. Before a brace, two dollar signs stand for one. */
public final class InputPlaceholders {
    static final String NAME = "[\\p{L}\\p{N}_]{1,64}";

    private static final Pattern USE = Pattern.compile("(\\$+)\\{(?:(" + NAME + ")})?");
    private static final Pattern DOLLARS = Pattern.compile("\\$+(?=\\{)");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

    private InputPlaceholders() {}

    /** The text, written so that nothing in it is taken for an input. */
    public static String escaped(String text) {
        return DOLLARS.matcher(text).replaceAll("$0$0");
    }

    static List<String> namesIn(JsonNode value) {
        if (!value.isString()) {
            return value.valueStream().flatMap(inner -> namesIn(inner).stream()).toList();
        }
        return USE.matcher(value.stringValue())
                .results()
                .filter(use -> use.group(2) != null && use.group(1).length() % 2 == 1)
                .map(use -> use.group(2))
                .toList();
    }

    /** A step's arguments with the inputs put in. In a selector, an address or a script, a value stays a value. */
    public static ObjectNode filled(Surface surface, ObjectNode arguments, Map<String, String> inputs) {
        ObjectNode copy = Json.object();
        arguments.forEachEntry((key, value) -> copy.set(key, filled(surface, key, value, inputs)));
        return copy;
    }

    private static JsonNode filled(Surface surface, String key, JsonNode value, Map<String, String> inputs) {
        if (value instanceof ObjectNode object) {
            return filled(surface, object, inputs);
        } else if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream()
                            .map(inner -> filled(surface, key, inner, inputs))
                            .toList());
        }
        return value.isString()
                ? JsonNodeFactory.instance.stringNode(filled(surface, key, value.stringValue(), inputs))
                : value;
    }

    private static String filled(Surface surface, String key, String text, Map<String, String> inputs) {
        boolean onPage = surface == Surface.PAGE;
        if (key.equals("selector") && !onPage) {
            return QUOTED.matcher(text)
                    .replaceAll(literal -> Matcher.quoteReplacement(requoted(literal.group(), inputs)));
        } else if (key.equals("url") && !text.startsWith("${")) {
            return fill(text, inputs, value -> URLEncoder.encode(value, UTF_8).replace("+", "%20"));
        } else if (onPage
                && (key.equals("selector")
                        || (Set.of("target", "from", "to", "at").contains(key) && text.matches("(?s)(role|css)=.*")))) {
            return fill(text, inputs, value -> value.replaceAll("[\"'\\\\]", "\\\\$0"));
        } else if (onPage && key.equals("expression")) {
            return fill(text, inputs, Texts::quote);
        }
        return fill(text, inputs, UnaryOperator.identity());
    }

    /** In a desktop's selector, the quote that is around a text is doubled inside it. */
    private static String requoted(String literal, Map<String, String> inputs) {
        String quote = literal.substring(0, 1);
        return fill(literal, inputs, value -> value.replace(quote, quote + quote));
    }

    private static String fill(String text, Map<String, String> inputs, UnaryOperator<String> spelling) {
        return USE.matcher(text).replaceAll(use -> {
            int dollars = use.group(1).length();
            String rest = use.group().substring(dollars);
            if (dollars % 2 == 1) {
                rest = use.group(2) == null ? "$" + rest : spelling.apply(requireNonNull(inputs.get(use.group(2))));
            }
            return Matcher.quoteReplacement("$".repeat(dollars / 2) + rest);
        });
    }
}
