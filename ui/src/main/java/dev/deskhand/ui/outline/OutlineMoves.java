package dev.deskhand.ui.outline;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.text.TextExcerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells of the rows that are in another container, or in another order, than their twins. */
final class OutlineMoves {
    /** So many moves are told one by one. */
    private static final int FEW_MOVES = 2;

    /** A container with so few rows is listed whole. */
    private static final int FEW_ROWS = 8;

    private static final int LONGEST_LIST = 1500;

    private OutlineMoves() {}

    static List<String> below(OutlineNode top) {
        var lines = new ArrayList<String>();
        for (OutlineNode container : top.whole()) {
            arrivals(container, lines);
            order(container, lines);
        }
        return lines;
    }

    /** Like {@code in list "Done", after item "Tea"}. */
    static String whereIs(OutlineNode node) {
        return "in " + nameOf(node.parent) + (node.parent.children.size() == 1 ? "" : ", " + beside(node));
    }

    private static void arrivals(OutlineNode container, List<String> lines) {
        Map<OutlineNode, List<OutlineNode>> bySource = new LinkedHashMap<>();
        for (OutlineNode child : container.children) {
            if (child.twin != null && !child.stayed()) {
                bySource.computeIfAbsent(child.twin.parent, _ -> new ArrayList<>())
                        .add(child);
            }
        }
        bySource.forEach((source, moved) ->
                lines.add("> " + list(moved) + " moved from " + nameOf(source) + ", now " + whereIs(moved.getFirst())));
    }

    private static void order(OutlineNode container, List<String> lines) {
        List<OutlineNode> stayed =
                container.children.stream().filter(OutlineNode::stayed).toList();
        Set<OutlineNode> still = longestInOrder(stayed);
        List<OutlineNode> moved =
                stayed.stream().filter(node -> !still.contains(node)).toList();
        if (moved.isEmpty()) {
            return;
        }
        boolean small = container.children.size() <= FEW_ROWS && !container.isTop();
        // Where rows have also come, single moves would not tell the order.
        List<OutlineNode> arrived =
                container.children.stream().filter(node -> !node.stayed()).toList();
        if (moved.size() <= FEW_MOVES && !small && (arrived.size() <= 1 || container.isTop())) {
            moved.forEach(node -> lines.add("> " + node.label() + " moved, now " + whereIs(node)));
            return;
        }
        List<Integer> sorted =
                stayed.stream().map(OutlineMoves::oldPlace).sorted().toList();
        IntSummaryStatistics places = Stream.concat(
                        IntStream.range(0, stayed.size())
                                .filter(at -> oldPlace(stayed.get(at)) != sorted.get(at))
                                .mapToObj(stayed::get),
                        container.isTop() ? Stream.empty() : arrived.stream())
                .mapToInt(node -> node.place)
                .summaryStatistics();
        List<OutlineNode> span =
                small ? container.children : container.children.subList(places.getMin(), places.getMax() + 1);
        String from = span.getFirst().place == 0 ? "" : ", " + beside(span.getFirst());
        lines.add("> new order in " + nameOf(container) + from + ": " + list(span));
    }

    /** The most rows that can be said not to have moved. */
    private static Set<OutlineNode> longestInOrder(List<OutlineNode> nodes) {
        // The last row of the best run of each length, by its old place.
        var ends = new TreeMap<Integer, Integer>();
        int[] previous = new int[nodes.size()];
        for (int at = 0; at < nodes.size(); at++) {
            int place = oldPlace(nodes.get(at));
            var lower = ends.lowerEntry(place);
            previous[at] = lower == null ? -1 : lower.getValue();
            Integer beaten = ends.higherKey(place);
            if (beaten != null) {
                ends.remove(beaten);
            }
            ends.put(place, at);
        }
        var run = new HashSet<OutlineNode>();
        for (int at = ends.isEmpty() ? -1 : ends.lastEntry().getValue(); at >= 0; at = previous[at]) {
            run.add(nodes.get(at));
        }
        return run;
    }

    private static int oldPlace(OutlineNode node) {
        return requireNonNull(node.twin).place;
    }

    private static String beside(OutlineNode node) {
        return node.place == 0
                ? "before " + node.parent.children.get(1).label()
                : "after " + node.parent.children.get(node.place - 1).label();
    }

    private static String nameOf(OutlineNode container) {
        return container.isTop() ? "the top level" : container.row.text();
    }

    private static String list(List<OutlineNode> nodes) {
        TextExcerpt fitting = TextExcerpt.ofItems(nodes, "rows", OutlineNode::label, 0, LONGEST_LIST);
        return fitting.body().replace("\n", ", ")
                + (fitting.truncated() ? " and " + (fitting.total() - fitting.end()) + " more" : "");
    }
}
