package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Replaces secrets and passwords in text, however a URL, JSON or HTML spells their characters. */
public final class SecretMask {
    /** Hiding a shorter password would blank out ordinary words, and so give it away. */
    private static final int SHORTEST_PASSWORD = 6;

    private static final int MOST_PASSWORDS = 100;
    private static final String PASSWORD = "[password]";
    private static final Map<Integer, String> ESCAPES =
            Map.of((int) '&', "&amp;", (int) '<', "&lt;", (int) '>', "&gt;", (int) '"', "&quot;", (int) '\'', "&#39;");

    private record Entry(String value, Pattern spellings, String label) {}

    private volatile List<Entry> entries = List.of();

    public synchronized void hide(String value, String label) {
        if (!value.isBlank() && entries.stream().noneMatch(entry -> entry.value.equals(value))) {
            // The longest goes first, or one that holds another would be left half shown.
            entries = Stream.concat(entries.stream(), Stream.of(new Entry(value, spellingsOf(value), label)))
                    .sorted(Comparator.comparingInt(entry -> -entry.value.length()))
                    .toList();
        }
    }

    public void hidePassword(String value) {
        long known =
                entries.stream().filter(entry -> entry.label.equals(PASSWORD)).count();
        if (value.length() >= SHORTEST_PASSWORD && value.length() <= 1000 && known < MOST_PASSWORDS) {
            hide(value, PASSWORD);
        }
    }

    public String apply(String text) {
        String masked = text;
        for (Entry entry : entries) {
            masked = entry.spellings
                    .matcher(masked)
                    .replaceAll(
                            found -> Matcher.quoteReplacement(found.group(1) != null ? found.group() : entry.label));
        }
        return masked;
    }

    /** Masks and only then cuts, since half of a secret would not be recognised. */
    public String cut(String text, int max) {
        return Texts.cut(apply(text), max);
    }

    public String quote(String text, int max) {
        return Texts.quote(cut(text, max));
    }

    /** Masks the text and the metadata, but for the words that programs match on. */
    public Result apply(Result result) {
        if (entries.isEmpty()) {
            return result;
        }
        var metadata = new LinkedHashMap<String, @Nullable Object>();
        result.metadata().forEach((key, value) -> {
            boolean plain = value == null || value instanceof Boolean || value instanceof Number;
            boolean ours = key.equals("code") || key.equals("action");
            metadata.put(key, value == null || plain || ours ? value : apply(Json.tree(value)));
        });
        return result.reworded(this::apply).with(metadata);
    }

    private JsonNode apply(JsonNode value) {
        return switch (value) {
            case ObjectNode object -> {
                ObjectNode copy = Json.object();
                object.forEachEntry((key, inner) -> copy.set(key, apply(inner)));
                yield copy;
            }
            case ArrayNode array ->
                Json.array().addAll(array.valueStream().map(this::apply).toList());
            default -> value.isString() ? JsonNodeFactory.instance.stringNode(apply(value.stringValue())) : value;
        };
    }

    /** Group 1 is a label that an earlier pass wrote, which stays as it is. */
    private static Pattern spellingsOf(String value) {
        var pattern = new StringBuilder("(\\[password]|\\[masked]|\\[secret:[^\\]\\s]{1,64}])|");
        pattern.append(Pattern.quote(value)).append('|');
        value.strip().replaceAll("\\s+", " ").codePoints().forEach(c -> pattern.append(spellingsOf(c)));
        if (value.length() >= SHORTEST_PASSWORD) {
            pattern.append('|')
                    .append(Pattern.quote(Base64.getEncoder().withoutPadding().encodeToString(value.getBytes(UTF_8))));
        }
        return Pattern.compile(pattern.toString(), Pattern.CASE_INSENSITIVE);
    }

    private static String spellingsOf(int c) {
        String plain = Character.toString(c);
        if (c == ' ') {
            return "(?:\\s|\\+|%20|%0[9ad]|\\\\[nrt]){1,16}";
        } else if (c < 128 && Character.isLetterOrDigit(c)) {
            return plain;
        }
        String inUrl = HexFormat.of().withPrefix("%(?:25)?").formatHex(plain.getBytes(UTF_8));
        String inHtml = ESCAPES.containsKey(c) ? ESCAPES.get(c) + "|" : "";
        return "(?:" + inUrl + "|" + inHtml + "\\\\{0,7}" + Pattern.quote(plain) + ")";
    }
}
