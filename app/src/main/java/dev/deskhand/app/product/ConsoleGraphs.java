package dev.deskhand.app.product;

import dev.deskhand.codex.graph.GraphControlRequest;
import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.GraphSettings.Approvals;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.server.console.ConsoleGraphSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows the console the user's graphs, whichever of the user's processes runs them. */
record ConsoleGraphs(GraphService graphs, Caller person) implements ConsoleGraphSource {
    private static final int MOST_LOOKED_AT = 20;
    private static final Duration AFTER_ENDING = Duration.ofMinutes(15);
    private static final Duration UNTOUCHED = Duration.ofDays(7);

    @Override
    public List<JsonNode> current() {
        try {
            return graphs.latest(MOST_LOOKED_AT, Instant.now().minus(UNTOUCHED)).stream()
                    // graph_audit names a record that cannot be read; the others are still drawn.
                    .flatMap(id -> Failure.tolerating(() -> graphs.snapshot(id, null)).stream()
                            .flatMap(snapshot -> drawing(id, snapshot)))
                    .toList();
        } catch (Failure failure) {
            LoggerFactory.getLogger(ConsoleGraphs.class).debug("The graphs cannot be read", failure);
            return List.of();
        }
    }

    @Override
    public void decide(Decision decision) {
        var given = new GraphControlRequest(
                decision.graphId(),
                decision.approve() ? GraphControlRequest.Command.APPROVE : GraphControlRequest.Command.REJECT,
                "decided in the console",
                decision.nodeId(),
                decision.attemptId(),
                null,
                null);
        graphs.decideAsShown(new GraphId(decision.workspace(), decision.graphId()), given, decision.shown(), person);
    }

    private Stream<JsonNode> drawing(GraphId id, GraphSnapshot snapshot) {
        long age = System.currentTimeMillis() - snapshot.updatedAt();
        if (!snapshot.executing() && age > AFTER_ENDING.toMillis()) {
            return Stream.empty();
        }
        ObjectNode graph = GraphJson.object(snapshot);
        graph.path("nodes")
                .forEach(node -> node.asObject().retain("node_id", "agent", "status", "execution", "outcome"));
        boolean decidable = !snapshot.approvals().isEmpty() && personMayApprove();
        return Stream.of(graph.retain("graph_id", "run_id", "phase", "stop", "nodes", "edges", "notices", "loops")
                .put("key", "graph:" + Json.write(id))
                .put("workspace", id.workspace())
                .put("decidable", decidable));
    }

    private boolean personMayApprove() {
        return Failure.tolerating(() -> GraphSettings.of(person.folders()))
                .map(GraphSettings::approvals)
                .filter(policy -> policy.approvers().contains(Approvals.CONSOLE))
                .isPresent();
    }
}
