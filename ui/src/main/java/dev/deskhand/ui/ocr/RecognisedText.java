package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text that was read from a picture.
 *
 * @param phrases runs of words that stand together, such as a label or a line
 * @param pitch the width of a character, if all have the same; else 0
 */
public record RecognisedText(List<List<RecognisedWord>> phrases, double pitch) {
    /** What stands between two phrases of one line, unless the characters have one width. */
    private static final String APART = "   ";

    /** In lines from the top, each from the left. */
    public String text() {
        int left = words().mapToInt(word -> word.bounds().x()).min().orElse(0);
        var text = new StringJoiner("\n");
        for (List<List<RecognisedWord>> row : rowsOf(phrases, RecognisedText::boundsOf)) {
            var line = new StringBuilder();
            for (List<RecognisedWord> phrase : row) {
                for (RecognisedWord word : phrase) {
                    String gap = line.isEmpty() ? "" : word.equals(phrase.getFirst()) && pitch == 0 ? APART : " ";
                    int column =
                            pitch == 0 ? 0 : (int) Math.round((word.bounds().x() - left) / pitch);
                    line.append(gap)
                            .repeat(' ', Math.max(0, column - line.length()))
                            .append(word.text());
                }
            }
            text.add(line);
        }
        return text.toString();
    }

    public Stream<RecognisedWord> words() {
        return phrases.stream().flatMap(List::stream);
    }

    /** The same words elsewhere, and {@code scale} times as wide. */
    public RecognisedText moved(UnaryOperator<Rect> move, double scale) {
        return new RecognisedText(
                phrases.stream()
                        .map(phrase -> phrase.stream()
                                .map(word -> word.withBounds(move.apply(word.bounds())))
                                .toList())
                        .toList(),
                pitch * scale);
    }

    public RecognisedText keeping(Predicate<RecognisedWord> wanted) {
        return new RecognisedText(
                phrases.stream()
                        .map(phrase -> phrase.stream().filter(wanted).toList())
                        .filter(phrase -> !phrase.isEmpty())
                        .toList(),
                pitch);
    }

    /**
     * Where some words stand, whole and in a row. Only the closest kind of match is given: a label of just these words
     * before a part of a longer one, the same case before another, and last what merely looks the same.
     */
    public List<RecognisedWord> find(String sought) {
        List<UnaryOperator<String>> spellings = List.of(
                RecognisedText::squeezed,
                text -> squeezed(text).toLowerCase(Locale.ROOT),
                text -> bare(text).toLowerCase(Locale.ROOT),
                text -> lookAlike(bare(text)));
        for (boolean alone : List.of(true, false)) {
            for (UnaryOperator<String> spelling : spellings) {
                String wanted = spelling.apply(sought);
                List<RecognisedWord> found = phrases.stream()
                        .flatMap(phrase -> runsOf(phrase, alone, wanted.length()))
                        .filter(run ->
                                !wanted.isEmpty() && spelling.apply(run.text()).equals(wanted))
                        .toList();
                if (!found.isEmpty()) {
                    return shortest(found);
                }
            }
        }
        return List.of();
    }

    /** Whether the text holds this, also within a word, whatever the case, spacing and look-alike characters. */
    public boolean contains(String sought) {
        return lookAlike(squeezed(text())).contains(lookAlike(squeezed(sought)));
    }

    /** Sorts things into lines, and each line from the left. */
    private static <T> List<List<T>> rowsOf(List<T> things, Function<T, Rect> place) {
        var rows = new ArrayList<List<T>>();
        for (T thing : things.stream()
                .sorted(Comparator.comparingInt(one -> place.apply(one).center().y()))
                .toList()) {
            Rect own = place.apply(thing);
            Rect first = rows.isEmpty() ? null : place.apply(rows.getLast().getFirst());
            if (first == null || own.center().y() - first.center().y() > Math.min(own.h(), first.h()) * 2 / 3) {
                rows.add(new ArrayList<>());
            }
            rows.getLast().add(thing);
        }
        rows.forEach(row ->
                row.sort(Comparator.comparingInt(thing -> place.apply(thing).x())));
        return rows;
    }

    private static Stream<RecognisedWord> runsOf(List<RecognisedWord> phrase, boolean alone, int mostWords) {
        if (alone) {
            return Stream.of(asOne(phrase));
        }
        return IntStream.range(0, phrase.size())
                .boxed()
                .flatMap(from -> IntStream.rangeClosed(from + 1, Math.min(phrase.size(), from + mostWords + 1))
                        .mapToObj(to -> asOne(phrase.subList(from, to))));
    }

    /** A match that is another with some punctuation beside it is no second one. */
    private static List<RecognisedWord> shortest(List<RecognisedWord> runs) {
        return runs.stream()
                .filter(run -> runs.stream()
                        .noneMatch(other -> other.bounds().w() < run.bounds().w()
                                && run.bounds().contains(other.bounds().center())))
                .sorted(Comparator.comparingInt(run -> run.bounds().y()))
                .toList();
    }

    private static RecognisedWord asOne(List<RecognisedWord> words) {
        return new RecognisedWord(
                words.stream().map(RecognisedWord::text).collect(Collectors.joining(" ")),
                boundsOf(words),
                words.stream().anyMatch(RecognisedWord::doubtful));
    }

    private static Rect boundsOf(List<RecognisedWord> words) {
        return words.stream().map(RecognisedWord::bounds).reduce(Rect::union).orElseThrow();
    }

    private static String squeezed(String text) {
        return text.replaceAll("(?U)\\s", "");
    }

    /** Without the punctuation at its ends, such as a label's colon or a menu item's dots. */
    private static String bare(String text) {
        return squeezed(text).replaceAll("^[\\p{P}|]+|[\\p{P}|]+$", "");
    }

    private static String lookAlike(String text) {
        return text.toLowerCase(Locale.ROOT)
                .replaceAll("[il|]", "1")
                .replace('o', '0')
                .replaceAll("[‘’`]", "'")
                .replaceAll("[“”]", "\"")
                .replaceAll("[–—]", "-");
    }
}
