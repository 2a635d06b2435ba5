package dev.deskhand.lsp.layout;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines in which two versions of a text differ. */
public final class LineChanges {
    private final List<String> before;
    private final List<Change> changes;

    /** Old lines from {@code line} on, and the lines that take their place. */
    private record Change(int line, List<String> removed, List<String> added) {
        /** Parts it wherever both sides have come equally far, as they do when a formatter changes only space. */
        List<Change> split() {
            var parts = new ArrayList<Change>();
            int fromOld = 0;
            int fromNew = 0;
            int toNew = 0;
            long ahead = 0;
            for (int toOld = 1; toOld < removed.size(); toOld++) {
                long weight = weight(removed.get(toOld - 1));
                ahead += weight;
                while (ahead > 0 && toNew < added.size()) {
                    ahead -= weight(added.get(toNew++));
                }
                if (ahead == 0 && weight > 0) {
                    parts.add(
                            new Change(line + fromOld, removed.subList(fromOld, toOld), added.subList(fromNew, toNew)));
                    fromOld = toOld;
                    fromNew = toNew;
                }
            }
            parts.add(new Change(
                    line + fromOld, removed.subList(fromOld, removed.size()), added.subList(fromNew, added.size())));
            return parts;
        }

        private static long weight(String line) {
            return line.chars()
                    .filter(c -> Character.isLetterOrDigit(c) || "{}[]".indexOf(c) >= 0)
                    .count();
        }
    }

    public LineChanges(String before, String after) {
        this.before = linesOf(before);
        changes = DiffUtils.diff(this.before, linesOf(after), new MyersDiffWithLinearSpace<>()).getDeltas().stream()
                .map(delta -> new Change(
                        delta.getSource().getPosition(),
                        delta.getSource().getLines(),
                        delta.getTarget().getLines()))
                .toList();
    }

    /** How many of the old lines change. */
    public int rewritten() {
        return changes.stream().mapToInt(change -> change.removed().size()).sum();
    }

    /** The old text with only those changes that touch the lines from {@code first} to {@code last}. */
    public String within(int first, int last) {
        var lines = new ArrayList<>(before);
        for (Change change : changes.stream()
                .flatMap(whole -> whole.split().stream())
                .toList()
                .reversed()) {
            if (change.line() <= last && change.line() + change.removed().size() > first) {
                lines.subList(change.line(), change.line() + change.removed().size())
                        .clear();
                lines.addAll(change.line(), change.added());
            }
        }
        return String.join("\n", lines);
    }

    /** Each change as its first old line's number, then its lines behind a minus or a plus. */
    @Override
    public String toString() {
        return changes.stream()
                .flatMap(change -> Stream.of(
                                Stream.of("L" + change.line()),
                                change.removed().stream().map("-"::concat),
                                change.added().stream().map("+"::concat))
                        .flatMap(Function.identity()))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> linesOf(String text) {
        return List.of(text.split("\r\n|\r|\n", -1));
    }
}
