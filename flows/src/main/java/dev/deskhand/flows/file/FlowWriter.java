package dev.deskhand.flows.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.text.Texts;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes recorded steps as a flow. Typed text becomes an input, also where a later step looks for it. */
public final class FlowWriter {
    /** Every saved flow starts so, and no file that does not is ever replaced. */
    public static final String HEADING = "# A Deskhand flow.";

    /** A shorter text would be found by chance in the names of other things. */
    private static final int SHORTEST_ECHO = 3;

    private static final Set<String> LOOKED_FOR =
            Set.of("selector", "target", "from", "to", "at", "title", "text", "url");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z][\\w.-]*");

    private record Input(String label, String value, boolean shown) {}

    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final StringBuilder body = new StringBuilder();

    public FlowWriter(List<FlowStep> steps) {
        steps.forEach(this::add);
    }

    public List<String> inputs() {
        return List.copyOf(inputs.keySet());
    }

    /** The inputs whose text is not in the file. */
    public List<String> withheld() {
        return inputs().stream().filter(name -> !hasDefault(name)).toList();
    }

    public String text() {
        var text = new StringBuilder(
                HEADING + " Run it with: deskhand replay FILE [--input NAME=TEXT]\nversion: " + Flow.VERSION + "\n");
        text.append(inputs.isEmpty() ? "" : "inputs:\n");
        inputs.forEach((name, input) -> text.append("  " + name + ":"
                + (hasDefault(name) ? " " + quoted(input.value) : " # not saved; give it at each replay") + "\n"));
        return text + "steps:\n" + body;
    }

    /** A text that any field kept secret is secret everywhere. */
    private boolean hasDefault(String name) {
        Input own = requireNonNull(inputs.get(name));
        return inputs.values().stream().allMatch(other -> other.shown || !other.value.equals(own.value));
    }

    private void add(FlowStep step) {
        FlowStep.Typed typed = step.typed();
        body.append(step.remark().isEmpty() ? "" : "  # " + printable(Texts.oneLine(step.remark())) + "\n");
        body.append("  - " + step.tool() + ":" + (step.arguments().isEmpty() ? " {}\n" : "\n"));
        var lines = new LinkedHashMap<String, String>();
        step.arguments().forEachEntry((key, value) -> lines.put(key, inline(step, key, value)));
        String text =
                typed == null ? "" : step.arguments().path(typed.argument()).asString("");
        if (typed != null && !text.isEmpty()) {
            lines.put(typed.argument(), "\"${" + nameOf(typed, text) + "}\"");
        }
        lines.forEach((key, value) -> body.append("      " + scalar(key) + ": " + value + "\n"));
    }

    private String nameOf(FlowStep.Typed typed, String value) {
        String words = typed.label()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                .strip()
                .replace(' ', '_');
        String stem = words.isEmpty()
                ? "text"
                : words.substring(0, words.offsetByCodePoints(0, Math.min(Texts.length(words), 30)));
        var input = new Input(typed.label(), value, typed.shown());
        String name = stem;
        for (int number = 2; !inputs.computeIfAbsent(name, _ -> input).equals(input); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    private String inline(FlowStep step, String key, JsonNode value) {
        if (value.isObject()) {
            return value.properties().stream()
                    .map(entry -> scalar(entry.getKey()) + ": " + inline(step, entry.getKey(), entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value.isArray()) {
            return value.valueStream().map(item -> inline(step, key, item)).collect(Collectors.joining(", ", "[", "]"));
        } else if (!value.isString()) {
            return value.toString();
        }
        String text = InputPlaceholders.escaped(value.stringValue());
        if (!LOOKED_FOR.contains(key) || (key.equals("text") && step.chooses())) {
            return scalar(text);
        } else if (key.equals("selector") || text.matches("(?s)(role|css|text|label)=.*")) {
            return scalar(QUOTED.matcher(text)
                    .replaceAll(literal -> Matcher.quoteReplacement(withInputs(literal.group(), false))));
        }
        return scalar(withInputs(text, key.equals("url")));
    }

    /** In an address only the query is searched, since a host or a path may spell the same word by chance. */
    private String withInputs(String text, boolean address) {
        int start = !address ? 0 : text.contains("?") ? text.indexOf('?') : text.length();
        var names = new HashMap<String, String>();
        inputs.forEach((name, input) -> {
            String value = input.value.strip();
            String encoded = URLEncoder.encode(value, UTF_8);
            if (value.length() >= SHORTEST_ECHO && value.length() <= text.length()) {
                Stream.of(value, value.replaceAll("[\"\\\\]", "\\\\$0"), encoded, encoded.replace("+", "%20"))
                        .forEach(spelling -> names.put(InputPlaceholders.escaped(spelling), name));
            }
        });
        if (names.isEmpty()) {
            return text;
        }
        String any = names.keySet().stream()
                .sorted(Comparator.comparingInt(value -> -value.length()))
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        return text.substring(0, start)
                + Pattern.compile("(\\$*+)(?<![\\p{L}\\p{N}])(" + any + ")(?![\\p{L}\\p{N}])")
                        .matcher(text.substring(start))
                        .replaceAll(found -> Matcher.quoteReplacement(
                                found.group(1).repeat(2) + "${" + names.get(found.group(2)) + "}"));
    }

    private static String scalar(String text) {
        return PLAIN.matcher(text).matches() ? text : quoted(text);
    }

    private static String quoted(String text) {
        return printable(Texts.quote(text));
    }

    /** YAML allows neither these nor half a surrogate pair in a file. */
    private static String printable(String text) {
        return Texts.wellFormed(text)
                .replace("\uFEFF", "\\ufeff")
                .replace("\uFFFE", "\\ufffe")
                .replace("\uFFFF", "\\uffff");
    }
}
