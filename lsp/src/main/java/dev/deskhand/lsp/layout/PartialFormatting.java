package dev.deskhand.lsp.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a range from the work of a formatter that knows only whole files. The two texts are joined only where both have
 * come equally far in their code and are equally deep in brackets, so the range may grow but no code is lost or doubled.
 */
public final class PartialFormatting {
    /** What formatters add and remove, besides space and brackets. */
    private static final String OPTIONAL = "'\"\\,;|";

    /** How far a text has come at the start of a line. {@code brackets} are those since its last other code. */
    private record Progress(long code, long depth, String brackets) {}

    private PartialFormatting() {}

    /** The old text, with the lines from {@code first} to {@code last} as the formatted one has them. */
    public static String within(String original, String formatted, int first, int last) {
        List<String> before = LineChanges.linesOf(original);
        List<String> after = LineChanges.linesOf(formatted);
        List<Progress> old = progress(before);
        List<Progress> fresh = progress(after);
        int from = first;
        while (from > 0 && joint(before, old, from, after, fresh, true) < 0) {
            from--;
        }
        int to = last + 1;
        while (to < before.size() && joint(before, old, to, after, fresh, false) < 0) {
            to++;
        }
        int start = from == 0 ? 0 : joint(before, old, from, after, fresh, true);
        int end = to >= before.size() ? after.size() : joint(before, old, to, after, fresh, false);
        // A range of blank lines has no counterpart.
        return end <= start
                ? original
                : Stream.of(
                                before.subList(0, from),
                                after.subList(start, end),
                                before.subList(Math.min(to, before.size()), before.size()))
                        .flatMap(List::stream)
                        .collect(Collectors.joining("\n"));
    }

    /** The formatted line that begins where the old one does, or -1. Blank lines stay outside the range. */
    private static int joint(
            List<String> before,
            List<Progress> old,
            int line,
            List<String> after,
            List<Progress> fresh,
            boolean opening) {
        int found = opening ? fresh.lastIndexOf(old.get(line)) : fresh.indexOf(old.get(line));
        boolean clean = found >= 0
                && isClean(before, line)
                && isClean(after, found)
                && isOnlyPlace(before, old, line)
                && isOnlyPlace(after, fresh, found);
        return clean ? found : -1;
    }

    /** A separator may have moved from the end of one line to the start of the next. */
    private static boolean isClean(List<String> lines, int line) {
        return lines.stream()
                .skip(line)
                .filter(any -> !any.isBlank())
                .limit(1)
                .noneMatch(any -> any.matches("\\s*[,;|].*"));
    }

    /** A line of nothing but quotes or separators leaves the progress as it was. */
    private static boolean isOnlyPlace(List<String> lines, List<Progress> progress, int line) {
        Progress here = progress.get(line);
        return lines.subList(progress.indexOf(here), progress.lastIndexOf(here)).stream()
                .allMatch(String::isBlank);
    }

    private static List<Progress> progress(List<String> lines) {
        var all = new ArrayList<Progress>();
        long code = 0;
        long depth = 0;
        var brackets = new StringBuilder();
        for (String line : lines) {
            all.add(new Progress(code, depth, brackets.toString()));
            for (int i = 0; i < line.length(); i++) {
                char c = line.charAt(i);
                int step = "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
                depth += step;
                if (step != 0) {
                    brackets.append(c);
                } else if (!Character.isWhitespace(c) && OPTIONAL.indexOf(c) < 0) {
                    code++;
                    brackets.setLength(0);
                }
            }
        }
        return all;
    }
}
