package dev.deskhand.codex.graph;

import java.util.ArrayList;
import java.util.List;

/** The facts that one transaction adds to a graph. Each takes effect at once, and all are stored or none. */
final class Change {
    final Graph graph;
    final long now = System.currentTimeMillis();
    final List<Fact> facts = new ArrayList<>();
    final List<Attempt> dispatched = new ArrayList<>();

    Change(Graph graph) {
        this.graph = graph;
    }

    void add(Fact fact) {
        facts.add(fact);
        graph.apply(fact, now);
        if (fact instanceof Fact.Dispatched) {
            dispatched.add(graph.run().attempts.getLast());
        }
    }
}
