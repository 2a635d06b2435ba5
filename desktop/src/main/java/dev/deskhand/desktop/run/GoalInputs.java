package dev.deskhand.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementState;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The only texts that a run can type: which one a field takes, and how they are kept from the judge. */
final class GoalInputs {
    private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern LATIN_ACCENTS = Pattern.compile("(?<=[a-z])\\p{M}+");

    /** A shorter text is hidden only as a whole word, or it would blank out half the tree. */
    private static final int SHORTEST_PART = 4;

    /** Drivers and programs cut long texts, so one is known by its start, and hidden from there on. */
    private static final int LONGEST_COMPARED = 100;

    private final Map<String, String> values;
    private final List<String> hiddenKeys;
    private final Pattern anyValue;
    private final Map<String, String> typedInto = new HashMap<>();

    GoalInputs(Map<String, String> values) {
        this.values = values;
        // The longest goes first, or one that holds another would be left half shown.
        hiddenKeys = values.keySet().stream()
                .filter(key -> !value(key).isBlank())
                .sorted(Comparator.comparingInt(key -> -value(key).length()))
                .toList();
        anyValue = Pattern.compile(
                hiddenKeys.stream()
                        .map(key -> "(" + spellings(value(key)) + ")")
                        .collect(Collectors.joining("|")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    List<String> keys() {
        return List.copyOf(values.keySet());
    }

    String value(String key) {
        return requireNonNull(values.get(key));
    }

    /** The key that fits by the first rule that any key meets; nothing if two do. */
    Optional<String> keyFor(Element field, TreeListing listing) {
        String name = fold(field.name());
        List<Predicate<String>> rules = List.of(
                key -> !name.isEmpty() && fold(key).equals(name),
                key -> field.is(ElementState.PASSWORD) && fold(key).equals("password"),
                key -> !field.is(ElementState.SECRET)
                        && describedBy(key, listing).equals(List.of(field.id())));
        return rules.stream()
                .map(rule -> values.keySet().stream().filter(rule).toList())
                .filter(hits -> !hits.isEmpty())
                .findFirst()
                .filter(hits -> hits.size() == 1)
                .map(List::getFirst);
    }

    /** Notes that the field holds this input, in whatever form the program gives it. */
    void typed(Element field, String key) {
        typedInto.put(field.id(), key);
    }

    String masked(String text) {
        if (hiddenKeys.isEmpty()) {
            return text;
        }
        return anyValue.matcher(text).replaceAll(found -> {
            int group = 1;
            while (found.group(group) == null) {
                group++;
            }
            return Matcher.quoteReplacement(standIn(hiddenKeys.get(group - 1)));
        });
    }

    Element masked(Element element) {
        String value = element.value();
        String key = typedInto.get(element.id());
        if (value != null && !value.isEmpty()) {
            value = key == null
                    ? masked(value)
                    : standIn(key) + (shows(value, value(key)) ? "" : " (changed by the program)");
        }
        return new Element(
                element.id(),
                element.role(),
                masked(element.name()),
                masked(element.description()),
                value,
                element.states(),
                element.bounds(),
                List.of());
    }

    /** A long text is read only in part. */
    private static boolean shows(String value, String typed) {
        return typed.startsWith(value) && value.length() >= Math.min(typed.length(), ElementLine.VALUE_CHARS);
    }

    private static String standIn(String key) {
        return "[input " + key + "]";
    }

    private static String spellings(String value) {
        String text = value.strip();
        boolean cut = Texts.length(text) > LONGEST_COMPARED;
        String start = cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_COMPARED)) : text;
        String words =
                Pattern.compile("\\s+").splitAsStream(start).map(Pattern::quote).collect(Collectors.joining("\\s*"));
        return text.length() < SHORTEST_PART ? wholeWord(words) : cut ? words + ".*" : words;
    }

    private static List<String> describedBy(String key, TreeListing listing) {
        var word = Pattern.compile(wholeWord(Pattern.quote(key)), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return listing.rows().stream()
                .map(TreeListing.Row::element)
                .filter(element -> !key.isBlank()
                        && element.role().isTextInput()
                        && word.matcher(element.description()).find())
                .map(Element::id)
                .toList();
    }

    private static String wholeWord(String pattern) {
        return "(?<![\\p{L}\\p{N}_])" + pattern + "(?![\\p{L}\\p{N}_])";
    }

    private static String fold(String text) {
        String plain = LATIN_ACCENTS
                .matcher(Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                .replaceAll("");
        return NOT_ALPHANUMERIC
                .matcher(Normalizer.normalize(plain, Normalizer.Form.NFC))
                .replaceAll("");
    }
}
