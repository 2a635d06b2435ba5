package dev.deskhand.codex.orchestration;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A snapshot as lines of text. */
final class GraphStatusText {
    private static final int MAX_INDENT = 20;

    private final GraphStatusTool asked;
    private final GraphSnapshot snapshot;
    private final Map<String, GraphSnapshot.Node> unshown = new LinkedHashMap<>();
    private final Map<String, List<GraphSnapshot.Edge>> onward;
    private final List<String> lines = new ArrayList<>();

    GraphStatusText(GraphStatusTool asked, GraphSnapshot snapshot, List<GraphSnapshot.Node> nodes) {
        this.asked = asked;
        this.snapshot = snapshot;
        nodes.forEach(node -> unshown.put(node.nodeId(), node));
        onward = snapshot.edges().stream()
                .filter(_ -> asked.format() == GraphStatusTool.Format.TREE)
                .collect(Collectors.groupingBy(GraphSnapshot.Edge::from));
    }

    static String heading(GraphSnapshot.Heading run, GraphSnapshot.@Nullable Stop stop) {
        return run.graphId() + " " + run.runId() + ": " + run.phase().word()
                + (stop == null ? "" : " (" + stop.reason() + ": " + stop.detail() + ")");
    }

    /** @param json the same reply as JSON, whose tables are printed as they are */
    String write(JsonNode json) {
        lines.add(heading(snapshot.heading(), snapshot.stop()));
        if (asked.includeOutput() || !snapshot.notices().isEmpty()) {
            lines.add(Texts.UNTRUSTED);
        }
        var roots = new LinkedHashSet<>(unshown.keySet());
        onward.values().stream()
                .flatMap(List::stream)
                .filter(edge -> !edge.back() && unshown.containsKey(edge.from()))
                .forEach(edge -> roots.remove(edge.to()));
        roots.forEach(id -> branch(id, "", 0));
        snapshot.notices()
                .forEach(notice ->
                        lines.add("Attention, " + notice.nodeId() + " (" + notice.kind() + "): " + notice.message()));
        add("groups", json.path("groups"), true);
        add("budget", json.path("budget"), asked.includeBudget());
        add("loops", json.path("loops"), asked.includeLoops() || asked.includeProgress() || asked.loopId() != null);
        for (String table : List.of("runs", "attempts", "decisions", "control", "approvals")) {
            add(table, json.path(table), asked.includeHistory());
        }
        return lines.stream().map(Texts::oneLine).collect(Collectors.joining("\n"));
    }

    private void branch(String id, String via, int level) {
        if (level > requireNonNullElse(asked.depth(), Integer.MAX_VALUE)) {
            return;
        }
        String indent = "  ".repeat(Math.min(level, MAX_INDENT));
        GraphSnapshot.Node node = unshown.remove(id);
        if (node == null) {
            lines.add(indent + "- " + via + id);
            return;
        }
        GraphSnapshot.Output result = node.result();
        String running = node.execution() == null ? "" : ", " + node.execution().word();
        lines.add(indent + "- " + via + id + " [" + node.agent() + "] "
                + node.status().word() + (result == null ? running : " as " + result.outcome()));
        if (asked.includePrompt()) {
            lines.add(indent + "  prompt: " + Json.write(node.prompt()));
        }
        if (result != null && result.output() != null && asked.includeOutput()) {
            lines.add(indent + "  output: " + result.output());
        }
        if (result != null) {
            add(
                    indent + "  evidence",
                    Json.tree(result.evidence()),
                    asked.includeEvidence() || asked.includeArtifacts());
        }
        onward.getOrDefault(id, List.of()).forEach(edge -> branch(edge.to(), edge.outcome() + " -> ", level + 1));
    }

    private void add(String label, JsonNode table, boolean wanted) {
        if (wanted && !table.isEmpty()) {
            lines.add(label + ": " + table);
        }
    }
}
