package dev.deskhand.core.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses which name was meant. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 64;

    private Spelling() {}

    /** The most similar of the names, or none if all are far off. */
    public static Optional<String> nearest(String given, Collection<String> names) {
        String wanted = fold(Texts.cut(given, LONGEST_COMPARED));
        return names.stream()
                .filter(name -> isClose(wanted, fold(name)))
                .min(Comparator.comparingInt(name -> distance(wanted, fold(name))));
    }

    /** The nearest name after some opening words, such as "write ", or the other advice if all are far off. */
    public static String advice(String given, Collection<String> names, String opening, String otherwise) {
        return nearest(given, names).map(opening::concat).orElse(otherwise);
    }

    /** Whether the given word is another's, mistyped by a letter or two. For places where any word may be meant. */
    public static boolean isSlip(String given, String name) {
        return !given.equals(name)
                && given.length() <= LONGEST_COMPARED
                && (distance(fold(given), fold(name)) <= (name.length() > 5 ? 2 : 1)
                        || sortedLetters(given).equals(sortedLetters(name)));
    }

    private static List<Integer> sortedLetters(String word) {
        return word.chars().sorted().boxed().toList();
    }

    private static boolean isClose(String a, String b) {
        boolean partOfOther = Math.min(a.length(), b.length()) >= 3 && (a.contains(b) || b.contains(a));
        return partOfOther || distance(a, b) <= Math.max(a.length(), b.length()) / 2;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }

    /** The fewest characters to add, drop or change to make one text of the other. */
    public static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
