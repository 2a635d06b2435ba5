package dev.deskhand.codex.graph;

import java.util.ArrayList;
import java.util.List;

/** The facts that one transaction adds to a graph. Each takes effect at once, and all are stored or none. */
final class GraphTransaction {
    final GraphState graph;
    final long now = System.currentTimeMillis();
    final List<GraphFact> facts = new ArrayList<>();
    final List<NodeAttempt> dispatched = new ArrayList<>();

    GraphTransaction(GraphState graph) {
        this.graph = graph;
    }

    void add(GraphFact fact) {
        facts.add(fact);
        graph.apply(fact, now);
        if (fact instanceof GraphFact.Dispatched) {
            dispatched.add(graph.run().attempts.getLast());
        }
    }
}
