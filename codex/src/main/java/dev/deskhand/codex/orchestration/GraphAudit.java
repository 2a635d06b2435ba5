package dev.deskhand.codex.orchestration;

import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code graph_audit}. It changes nothing. */
final class GraphAudit {
    private static final int MAX_LISTED = 100;

    private GraphAudit() {}

    static ObjectNode of(GraphService graphs, String workspace) {
        ObjectNode audit = Json.object();
        ArrayNode listed = audit.putArray("graphs");
        ArrayNode unfinished = audit.putArray("unfinished");
        ArrayNode unreadable = audit.putArray("unreadable");
        List<GraphId> ids = graphs.inWorkspace(workspace);
        for (GraphId id : ids) {
            try {
                ObjectNode snapshot = graphs.snapshot(id, null);
                if (listed.size() < MAX_LISTED) {
                    listed.add(Json.object().setAll(snapshot).retain("graph_id", "run_id", "phase", "declared_by"));
                }
                if (SnapshotTrimming.text(snapshot, "phase").equals("executing")
                        || !snapshot.path("unsettled_effects").isEmpty()) {
                    unfinished.add(snapshot.retain("graph_id", "run_id", "phase", "unsettled_effects", "notices"));
                }
            } catch (Failure failure) {
                unreadable.addObject().put("graph_id", id.name()).put("reason", failure.reason());
            }
        }
        String verdict = !unreadable.isEmpty() ? "blocked" : unfinished.isEmpty() ? "drained" : "in-flight";
        return audit.put("total", ids.size()).put("verdict", verdict).put("drained", verdict.equals("drained"));
    }
}
