package dev.deskhand.codex.plan;

import dev.deskhand.codex.plan.GraphDeclaration.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where a graph starts, and which of its edges lead back into a loop. The other edges form no cycle. */
public final class GraphRoutes {
    private final Map<String, List<Edge>> outgoing;
    private final Map<String, List<Edge>> incoming;
    private final Predicate<Edge> continues;
    private final Set<String> entries = new LinkedHashSet<>();
    private final Set<Edge> back = new HashSet<>();

    /** @param continues whether an edge carries a loop's continuation outcome */
    GraphRoutes(List<String> nodes, List<Edge> edges, Predicate<Edge> continues) {
        this.continues = continues;
        outgoing = edges.stream().collect(Collectors.groupingBy(Edge::from));
        incoming = edges.stream().collect(Collectors.groupingBy(Edge::to));
        findEntries(nodes);
        Set<String> firstRound = reach(entries, continues.negate());
        var onward = new HashMap<String, Set<String>>();
        for (Edge edge : edges) {
            if (entries.contains(edge.to())
                    || (continues.test(edge)
                            && firstRound.contains(edge.to())
                            && onward.computeIfAbsent(edge.to(), to -> reach(List.of(to), _ -> true))
                                    .contains(edge.from()))) {
                back.add(edge);
            }
        }
        // What is left closes a detour, such as review to fix to review, where fix is not in the first round.
        back.addAll(closing(entries, edge -> !back.contains(edge)));
    }

    public Set<String> entries() {
        return Collections.unmodifiableSet(entries);
    }

    public List<Edge> from(String node) {
        return outgoing.getOrDefault(node, List.of());
    }

    /** The edges that a node's join counts. */
    public List<Edge> joining(String node) {
        return into(node).stream().filter(edge -> !leadsBack(edge)).toList();
    }

    public int sources(String node) {
        return (int) joining(node).stream().map(Edge::from).distinct().count();
    }

    public boolean leadsBack(Edge edge) {
        return back.contains(edge);
    }

    /** The node and all that follows it within one round. */
    public Set<String> downstream(String node) {
        return reach(List.of(node), edge -> !leadsBack(edge));
    }

    /** The nodes that some path leads to from this one. */
    Set<String> after(String node) {
        return reach(from(node).stream().map(Edge::to).toList(), _ -> true);
    }

    /** An edge of each cycle that no loop group bounds. */
    Set<Edge> unbounded(Collection<String> nodes) {
        return closing(nodes, continues.negate());
    }

    private List<Edge> into(String node) {
        return incoming.getOrDefault(node, List.of());
    }

    /**
     * Nodes that nothing leads to, and those that only a loop leads back to. The edges alone cannot tell a writer, who
     * starts, from a fixer, who waits to be called; so one starts if it is declared before the nodes that call it.
     */
    private void findEntries(List<String> nodes) {
        var heads = new ArrayList<String>();
        var declared = new HashSet<String>();
        for (String node : nodes) {
            List<Edge> edges = into(node);
            if (edges.stream()
                    .allMatch(edge -> continues.test(edge) && after(node).contains(edge.from()))) {
                heads.add(node);
                if (edges.stream().map(Edge::from).noneMatch(declared::contains)) {
                    entries.add(node);
                }
            }
            declared.add(node);
        }
        for (String head : heads) {
            if (!entries.contains(head) && !reach(entries, _ -> true).contains(head)) {
                entries.add(head);
            }
        }
    }

    private Set<String> reach(Collection<String> starts, Predicate<Edge> along) {
        var seen = new LinkedHashSet<>(starts);
        for (var waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
            for (Edge edge : from(waiting.remove())) {
                if (along.test(edge) && seen.add(edge.to())) {
                    waiting.add(edge.to());
                }
            }
        }
        return seen;
    }

    /** The edges that a depth-first walk finds leading to a node on its own path. */
    private Set<Edge> closing(Collection<String> starts, Predicate<Edge> along) {
        var found = new LinkedHashSet<Edge>();
        var onPath = new HashMap<String, Boolean>();
        starts.forEach(start -> walk(start, along, onPath, found));
        return found;
    }

    private void walk(String node, Predicate<Edge> along, Map<String, Boolean> onPath, Set<Edge> found) {
        if (onPath.putIfAbsent(node, true) != null) {
            return;
        }
        for (Edge edge : from(node)) {
            if (along.test(edge) && onPath.getOrDefault(edge.to(), false)) {
                found.add(edge);
            } else if (along.test(edge)) {
                walk(edge.to(), along, onPath, found);
            }
        }
        onPath.put(node, false);
    }
}
