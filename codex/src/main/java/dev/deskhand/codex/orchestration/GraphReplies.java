package dev.deskhand.codex.orchestration;

import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON that the tools make of a snapshot: only the parts that its reader asked for. */
final class GraphReplies {
    /** What the outputs of all nodes may take together in a reply that cannot be paged. */
    private static final int OUTPUT_CHARS = 16_000;

    private GraphReplies() {}

    static Result json(Record reply) {
        return json(GraphJson.object(reply));
    }

    static Result json(JsonNode reply) {
        return Result.of(Json.write(reply)).with("result", reply);
    }

    static Result ofWait(GraphService.Waited waited, boolean outputs) {
        GraphSnapshot snapshot = waited.snapshot();
        ObjectNode graph = GraphJson.object(snapshot);
        ObjectNode reply = GraphJson.object(snapshot.heading()).without("phase");
        if (!snapshot.executing()) {
            GraphSnapshot.Stop stop = snapshot.stop();
            reply.put("status", snapshot.heading().phase().word())
                    .put("reason", stop == null ? "no node is left to run" : stop.reason());
        } else if (waited.timedOut()) {
            reply.put("status", "timeout").put("reason", "workers are still running");
        } else {
            reply.put("status", "attention").put("reason", "see the notices; graph_control can retry or cancel");
        }
        reply.set("notices", graph.remove("notices")).set("graph", graph);
        graph.remove(
                List.of("edges", "attempts", "decisions", "runs", "declared_by", "started_at", "unsettled_effects"));
        graph.removeIf(part -> part.isArray() && part.isEmpty());
        drop(graph, "nodes", outputs ? List.of("prompt") : List.of("prompt", "output", "evidence"));
        if (!cutOutputs(graph)) {
            return json(reply);
        }
        String remedy = "graph_status with node_id and include_output gives a whole output";
        graph.put("more", remedy);
        return json(reply).carrying(List.of(new Omission(Omission.Kind.TRUNCATED, "long outputs", remedy)));
    }

    static ObjectNode ofStatus(GraphSnapshot snapshot, List<GraphSnapshot.Node> shown, GraphStatusTool asked) {
        ObjectNode json = GraphJson.object(snapshot);
        Set<String> ids = shown.stream().map(GraphSnapshot.Node::nodeId).collect(Collectors.toSet());
        for (String list : List.of("nodes", "attempts", "decisions", "approvals")) {
            json.withArrayProperty(list)
                    .removeIf(row -> !ids.contains(row.path("node_id").asString()));
        }
        List<String> unwanted = new ArrayList<>(asked.includePrompt() ? List.of() : List.of("prompt"));
        if (!asked.includeOutput()) {
            unwanted.add("output");
        }
        if (!asked.includeEvidence() && !asked.includeArtifacts()) {
            unwanted.add("evidence");
        }
        drop(json, "nodes", unwanted);
        if (!asked.includeHistory()) {
            unwanted.add("output");
        }
        drop(json, "decisions", unwanted);
        return json;
    }

    /** Each output gets an even share of what the shorter ones leave. Tells whether any was cut. */
    private static boolean cutOutputs(ObjectNode graph) {
        List<JsonNode> bySize = graph.path("nodes")
                .valueStream()
                .filter(node -> node.has("output"))
                .sorted(Comparator.comparingInt(
                        node -> node.path("output").toString().length()))
                .toList();
        int left = OUTPUT_CHARS;
        boolean cut = false;
        for (int i = 0; i < bySize.size(); i++) {
            String output = bySize.get(i).path("output").toString();
            int share = left / (bySize.size() - i);
            if (output.length() > share) {
                bySize.get(i).asObject().put("output", Texts.cut(output, share)).put("output_truncated", true);
                cut = true;
            }
            left -= Math.min(share, output.length());
        }
        return cut;
    }

    private static void drop(ObjectNode snapshot, String list, List<String> members) {
        snapshot.path(list).forEach(row -> row.asObject().remove(members));
    }
}
