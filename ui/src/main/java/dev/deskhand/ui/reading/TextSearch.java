package dev.deskhand.ui.reading;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the lines of a text that hold some words. */
public final class TextSearch {
    /** How much of a long line is shown on each side of a match. */
    private static final int AROUND = 300;

    /**
     * The lines that one match, or several, lie in.
     *
     * @param index where the excerpt begins in the text
     */
    record Hit(int index, int line, String excerpt) {}

    private TextSearch() {}

    /** Ignores case, and takes any white space for any other, since programs wrap lines. */
    public static Pattern patternOf(String words) {
        String regex =
                Stream.of(words.strip().split("(?U)\\s+")).map(Pattern::quote).collect(Collectors.joining("\\s+"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
    }

    static List<Hit> hits(String text, Pattern sought) {
        var hits = new ArrayList<Hit>();
        Matcher match = sought.matcher(text);
        int line = 1;
        int counted = 0;
        for (int end = 0; end < text.length() && match.find(end); ) {
            int start = match.start();
            while (start > end && text.charAt(start - 1) != '\n' && !isFarEnough(text, start, match.start())) {
                start--;
            }
            end = Math.max(match.end(), match.start() + 1);
            while (end < text.length() && text.charAt(end) != '\n' && !isFarEnough(text, end, match.end())) {
                end++;
            }
            // A match that begins in this excerpt and ends beyond it must be shown whole.
            while (match.find() && match.start() < end) {
                end = Math.max(end, match.end());
            }
            for (; counted < start; counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            String before = start > 0 && text.charAt(start - 1) != '\n' ? "…" : "";
            String after = end < text.length() && text.charAt(end) != '\n' ? "…" : "";
            hits.add(new Hit(start, line, before + text.substring(start, Math.min(end, text.length())) + after));
        }
        return hits;
    }

    private static boolean isFarEnough(String text, int place, int from) {
        return Math.abs(place - from) >= AROUND && !Character.isLowSurrogate(text.charAt(place));
    }
}
