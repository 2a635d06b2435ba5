package dev.deskhand.lsp.layout;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines in which two versions of a text differ. */
public final class LineChanges {
    private final List<String> before;
    private final List<String> after;

    /** The old lines from {@code from} up to {@code to}, and the lines that take their place. */
    private record Change(int from, int to, List<String> added) {}

    public LineChanges(String before, String after) {
        this.before = linesOf(before);
        this.after = linesOf(after);
    }

    /** How many of the old lines change. */
    public int rewritten() {
        return changes().stream()
                .mapToInt(change -> change.to() - change.from())
                .sum();
    }

    /** Each change as its first old line's number, then its lines behind a minus or a plus. */
    @Override
    public String toString() {
        return changes().stream()
                .flatMap(change -> Stream.of(
                                Stream.of("L" + change.from()),
                                before.subList(change.from(), change.to()).stream()
                                        .map("-"::concat),
                                change.added().stream().map("+"::concat))
                        .flatMap(Function.identity()))
                .collect(Collectors.joining("\n"));
    }

    private List<Change> changes() {
        var changes = new ArrayList<Change>();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<>()).getDeltas()) {
            int from = delta.getSource().getPosition();
            boolean adjoins = !changes.isEmpty() && changes.getLast().to() == from;
            Change earlier = adjoins ? changes.removeLast() : new Change(from, from, new ArrayList<>());
            earlier.added().addAll(delta.getTarget().getLines());
            changes.add(new Change(earlier.from(), from + delta.getSource().size(), earlier.added()));
        }
        return changes;
    }

    static List<String> linesOf(String text) {
        return List.of(text.split("\r\n|\r|\n", -1));
    }
}
