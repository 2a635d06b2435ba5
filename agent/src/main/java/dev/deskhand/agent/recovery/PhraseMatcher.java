package dev.deskhand.agent.recovery;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Phrases to look for in any case, in linear time. In each, {@code …} stands for any text on the same line. */
public final class PhraseMatcher {
    private final List<String[]> phrases;

    /** The phrases are in lower case, with {@code |} between them. */
    public PhraseMatcher(String list) {
        phrases = Stream.of(list.split("\\|")).map(phrase -> phrase.split("…")).toList();
    }

    public boolean foundIn(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return phrases.stream().anyMatch(words -> found(words, lower));
    }

    private static boolean found(String[] words, String text) {
        for (int start = text.indexOf(words[0]); start >= 0; ) {
            int lineEnd = text.indexOf('\n', start);
            int end = lineEnd < 0 ? text.length() : lineEnd;
            int at = start;
            for (int i = 0; i < words.length && at >= 0; i++) {
                at = text.indexOf(words[i], at, end);
                at = at < 0 ? at : at + words[i].length();
            }
            if (at >= 0) {
                return true;
            }
            start = text.indexOf(words[0], end);
        }
        return false;
    }
}
