package dev.deskhand.core.text;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * One page of a long text or list.
 *
 * @param end the offset that continues after this page
 * @param total the length of the whole
 * @param unit what offsets count, as a plural
 */
public record TextExcerpt(String body, int end, int total, String unit) {
    /** The usual value of a tool's {@code max_chars}. */
    public static final int DEFAULT_CHARS = 20_000;

    private static final String CHARACTERS = "characters";

    /** The page from {@code offset}, in code points. It ends with a whole line unless that would waste half of it. */
    public static TextExcerpt of(String text, int offset, int maxChars) {
        int total = Texts.length(text);
        requireWithin(offset, total, CHARACTERS);
        int from = text.offsetByCodePoints(0, offset);
        if (total - offset <= maxChars) {
            return new TextExcerpt(text.substring(from), total, total, CHARACTERS);
        }
        int to = text.offsetByCodePoints(from, maxChars);
        int lineEnd = text.lastIndexOf('\n', to - 1) + 1;
        String body = text.substring(from, lineEnd > (from + to) / 2 ? lineEnd : to);
        return new TextExcerpt(body, offset + Texts.length(body), total, CHARACTERS);
    }

    /** As many whole items as fit, each on a line. None is printed after the first that does not fit. */
    public static <T> TextExcerpt ofItems(
            List<T> items, String unit, Function<T, String> line, int offset, int maxChars) {
        return ofItems(items, unit, line, offset, maxChars, String::length);
    }

    /** The same for a limit that is not in characters. A line break counts as 1. */
    public static <T> TextExcerpt ofItems(
            List<T> items, String unit, Function<T, String> line, int offset, int max, ToIntFunction<String> size) {
        requireWithin(offset, items.size(), unit);
        var body = new StringJoiner("\n");
        long room = max + 1L;
        int end = offset;
        for (; end < items.size(); end++) {
            String next = line.apply(items.get(end));
            room -= size.applyAsInt(next) + 1;
            if (room < 0) {
                break;
            }
            body.add(next);
        }
        return new TextExcerpt(body.toString(), end, items.size(), unit);
    }

    /** The same page, where the items that were offered are only the first of so many. */
    public TextExcerpt outOf(int all) {
        return new TextExcerpt(body, end, all, unit);
    }

    public boolean truncated() {
        return end < total;
    }

    /** What follows this page, for a tool that takes an {@code offset}. */
    public Optional<Omission> rest() {
        return rest("continue with offset=" + end);
    }

    public Optional<Omission> rest(String remedy) {
        return truncated() ? Optional.of(Omission.truncated(total - end, unit, remedy)) : Optional.empty();
    }

    private static void requireWithin(int offset, int total, String unit) {
        if (offset > total) {
            throw Failure.invalid(
                    "offset " + offset + " is past the end of the " + total + " " + unit, "start again at offset 0");
        }
    }
}
