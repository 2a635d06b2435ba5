package dev.deskhand.codex.orchestration;

import static dev.deskhand.codex.orchestration.SnapshotTrimming.rows;
import static dev.deskhand.codex.orchestration.SnapshotTrimming.text;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A snapshot as lines of text. */
final class GraphStatusText {
    private static final int MAX_INDENT = 20;

    private final GraphStatusTool asked;
    private final JsonNode snapshot;
    private final Map<String, ObjectNode> unshown = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();

    GraphStatusText(GraphStatusTool asked, JsonNode snapshot) {
        this.asked = asked;
        this.snapshot = snapshot;
        rows(snapshot, "nodes").forEach(node -> unshown.put(SnapshotTrimming.text(node, "node_id"), node));
    }

    static String ofListing(JsonNode listing) {
        var lines = new ArrayList<String>();
        rows(listing, "graphs")
                .forEach(graph -> lines.add(heading(graph) + ", " + graph.path("settled") + " of " + graph.path("nodes")
                        + " nodes settled" + (graph.path("notices").intValue() > 0 ? ", needs attention" : "")));
        if (lines.isEmpty()) {
            lines.add("No graphs match. The scope all includes those of other threads.");
        }
        Stream.of("groups", "unreadable", "more")
                .filter(listing::has)
                .forEach(part -> lines.add(part + ": " + listing.path(part)));
        return String.join("\n", lines);
    }

    String write() {
        lines.add(heading(snapshot));
        if (asked.includeOutput() || !snapshot.path("notices").isEmpty()) {
            lines.add(Texts.UNTRUSTED);
        }
        Map<String, List<ObjectNode>> onward = rows(snapshot, "edges")
                .filter(_ -> asked.format() == GraphStatusTool.Format.TREE)
                .collect(Collectors.groupingBy(edge -> text(edge, "from")));
        Set<String> followers = onward.values().stream()
                .flatMap(List::stream)
                .filter(edge -> !edge.path("back").booleanValue() && unshown.containsKey(text(edge, "from")))
                .map(edge -> text(edge, "to"))
                .collect(Collectors.toSet());
        List.copyOf(unshown.keySet()).stream()
                .filter(id -> !followers.contains(id))
                .forEach(id -> branch(id, "", 0, onward));
        rows(snapshot, "notices")
                .forEach(notice -> lines.add("Attention, " + text(notice, "node_id") + " (" + text(notice, "kind")
                        + "): " + text(notice, "message")));
        section("groups", snapshot.has("groups"));
        section("budget", asked.includeBudget());
        section("loops", asked.includeLoops() || asked.includeProgress() || asked.loopId() != null);
        Stream.of("runs", "attempts", "decisions", "control", "approvals")
                .forEach(part -> section(part, asked.includeHistory()));
        return lines.stream().map(Texts::oneLine).collect(Collectors.joining("\n"));
    }

    private static String heading(JsonNode graph) {
        return text(graph, "graph_id") + " " + text(graph, "run_id") + ": " + text(graph, "phase")
                + (graph.has("stop")
                        ? " (" + text(graph.path("stop"), "reason") + ": " + text(graph.path("stop"), "detail") + ")"
                        : "");
    }

    private void branch(String id, String via, int level, Map<String, List<ObjectNode>> onward) {
        if (level > requireNonNullElse(asked.depth(), Integer.MAX_VALUE)) {
            return;
        }
        String indent = "  ".repeat(Math.min(level, MAX_INDENT));
        ObjectNode node = unshown.remove(id);
        if (node == null) {
            lines.add(indent + "- " + via + id);
            return;
        }
        lines.add(indent + "- " + via + id + " [" + text(node, "agent") + "] " + text(node, "status")
                + (node.has("outcome")
                        ? " as " + text(node, "outcome")
                        : node.has("execution") ? ", " + text(node, "execution") : ""));
        Stream.of("prompt", "output", "evidence")
                .filter(node::has)
                .forEach(part -> lines.add(indent + "  " + part + ": " + node.path(part)));
        onward.getOrDefault(id, List.of())
                .forEach(edge -> branch(text(edge, "to"), text(edge, "outcome") + " -> ", level + 1, onward));
    }

    private void section(String part, boolean wanted) {
        if (wanted && !snapshot.path(part).isEmpty()) {
            lines.add(part + ": " + snapshot.path(part));
        }
    }
}
