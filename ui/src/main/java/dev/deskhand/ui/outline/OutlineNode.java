package dev.deskhand.ui.outline;

import dev.deskhand.core.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row in its place in one outline, with the row that stands for the same thing in another. */
final class OutlineNode {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)++\"");
    private static final int NAMING_ROWS = 3;
    private static final int LONGEST_LABEL = 160;

    final OutlineRow row;
    final List<OutlineNode> children = new ArrayList<>();

    /** The top is its own parent. */
    final OutlineNode parent;

    /** Where it is among its parent's children. */
    final int place;

    @Nullable
    OutlineNode twin;

    private final List<OutlineNode> all;
    private final int start;
    private int end;

    private OutlineNode(OutlineRow row, @Nullable OutlineNode above) {
        this.row = row;
        parent = above == null ? this : above;
        all = above == null ? new ArrayList<>() : above.all;
        place = above == null ? 0 : above.children.size();
        start = all.size();
    }

    /** A top that is never printed, with the rows below it. */
    static OutlineNode above(List<OutlineRow> rows) {
        var top = new OutlineNode(new OutlineRow("", -1, "", false), null);
        top.all.add(top);
        var open = new ArrayDeque<>(List.of(top));
        for (OutlineRow row : rows) {
            while (open.getLast().row.depth() >= row.depth()) {
                open.removeLast().end = top.all.size();
            }
            var node = new OutlineNode(row, open.getLast());
            node.parent.children.add(node);
            top.all.add(node);
            open.addLast(node);
        }
        open.forEach(node -> node.end = top.all.size());
        return top;
    }

    boolean isTop() {
        return start == 0;
    }

    /** This and all below it, in the outline's order. */
    List<OutlineNode> whole() {
        return all.subList(start, end);
    }

    /** Equal for parts that print alike. */
    String content() {
        return whole().stream()
                .map(node -> node.row.depth() - row.depth() + " " + node.row.text())
                .collect(Collectors.joining("\n"));
    }

    /** The first names in it, which stay the same when a program builds it again and it gets other refs. */
    String names() {
        return whole().stream()
                .flatMap(node -> QUOTED.matcher(node.row.text()).results().limit(1))
                .limit(NAMING_ROWS)
                .map(MatchResult::group)
                .collect(Collectors.joining(", "));
    }

    /** Its text, and for one with no name the first names inside it. */
    String label() {
        String names = QUOTED.matcher(row.text()).find() ? "" : names();
        return row.text() + (names.isEmpty() ? "" : " (" + Texts.cut(names, LONGEST_LABEL) + ")");
    }

    /** Whether its twin has the twin of its parent for a parent. */
    boolean stayed() {
        return twin != null && twin.parent.equals(parent.twin);
    }
}
