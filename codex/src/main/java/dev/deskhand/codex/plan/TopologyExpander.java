package dev.deskhand.codex.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.extension.Topology;
import dev.deskhand.agent.extension.Topology.Edge;
import dev.deskhand.agent.role.Collaboration;
import dev.deskhand.codex.plan.GraphDeclaration.Outcome;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes out a declaration that names a {@code topology} in place of its nodes, edges and loop groups. */
public final class TopologyExpander {
    private static final List<String> BUILT_IN = List.of("pipeline", "review-loop", "star");
    private static final String AGAIN = "revise";

    private record Request(
            @Arg String name,
            @Arg(min = 1, max = GraphDeclaration.MAX_NODES) List<String> agents,
            @Arg(max = GraphDeclaration.MAX_PROMPT_CHARS) String prompt,
            @Arg(orElse = "3", min = 1, max = 10_000) int maxTraversals,
            @Arg(orElse = "0", min = 0) long timeoutMs) {}

    /** What a topology stands for, in the words of a declaration. */
    private record Expansion(
            List<Node> nodes, List<GraphDeclaration.Edge> edges, List<GraphDeclaration.Loop> loopGroups) {}

    private record Node(
            String id, String agent, String prompt, GraphDeclaration.NodeBudget budget, List<Outcome> outcomes) {}

    private TopologyExpander() {}

    /** Any other declaration comes back as it is. */
    public static ObjectNode expand(
            ObjectNode written,
            Supplier<Map<String, Topology>> extensions,
            Supplier<Optional<Collaboration>> ofRole,
            Caller caller) {
        if (!written.hasNonNull("topology")) {
            return written;
        }
        GraphPlan.refuse(Stream.of("nodes", "edges", "loop_groups")
                .filter(written::has)
                .map(key -> new GraphRefusal("invalid-topology", "a topology stands in place of this", key))
                .toList());
        Optional<Collaboration> flow = Optional.empty();
        JsonNode topology = written.path("topology");
        if (topology.path("name").stringValue("").equals(Collaboration.TOPOLOGY)
                && !extensions.get().containsKey(Collaboration.TOPOLOGY)) {
            flow = Optional.of(ofRole.get()
                    .orElseThrow(() -> new GraphRefusal(
                                    "topology-not-installed",
                                    "your role has no collaboration that can run",
                                    "topology.name")
                            .failure(GraphPlan.CURE)));
            topology = Json.object()
                    .put("max_traversals", flow.get().rounds())
                    .put("timeout_ms", flow.get().timeoutMs())
                    .set("agents", Json.tree(flow.get().agents()))
                    .setAll(topology.asObject());
        }
        Request request = GraphPlan.read(Request.class, topology, "topology");
        if (Set.copyOf(request.agents()).size() < request.agents().size()
                || request.agents().contains(Topology.PARENT)) {
            throw new GraphRefusal(
                            "invalid-topology", "agents are distinct, and none is called parent", "topology.agents")
                    .failure(GraphPlan.CURE);
        }
        List<Collaboration.Step> steps = flow.stream()
                .flatMap(all -> all.steps().stream())
                .filter(step -> Stream.of(step.from(), step.to())
                        .allMatch(end ->
                                end.equals(Topology.PARENT) || request.agents().contains(end)))
                .toList();
        List<Edge> edges = flow.isEmpty()
                ? edgesOf(request, extensions.get(), caller)
                : steps.stream()
                        .map(step -> new Edge(step.from(), step.to(), null, false))
                        .toList();
        Expansion expansion = expand(request, edges, steps);
        return written.deepCopy().without("topology").setAll(GraphJson.object(expansion));
    }

    private static List<Edge> edgesOf(Request request, Map<String, Topology> extensions, Caller caller) {
        List<String> agents = request.agents();
        Topology added = extensions.get(request.name());
        if (added != null) {
            return added.expand(agents, caller);
        } else if (!BUILT_IN.contains(request.name())) {
            var names = new TreeSet<>(BUILT_IN);
            names.addAll(extensions.keySet());
            String why = GraphRefusal.noneOf(request.name(), "a topology", names);
            throw new GraphRefusal("topology-not-installed", why, "topology.name").failure(GraphPlan.CURE);
        }
        var edges = new ArrayList<Edge>();
        for (int i = 1; i < agents.size() && !request.name().equals("star"); i++) {
            edges.add(new Edge(agents.get(i - 1), agents.get(i), null, false));
        }
        if (request.name().equals("review-loop")) {
            edges.add(new Edge(agents.getLast(), agents.getFirst(), AGAIN, false));
            edges.add(new Edge(agents.getLast(), Topology.PARENT, "approve", true));
        }
        return edges;
    }

    /** An edge's label is its outcome. An edge that closes a cycle becomes the continuation of a loop group. */
    private static Expansion expand(Request request, List<Edge> edges, List<Collaboration.Step> steps) {
        var outcomes = new LinkedHashMap<String, Set<String>>();
        request.agents().forEach(agent -> outcomes.put(agent, new LinkedHashSet<>()));
        GraphPlan.refuse(edges.stream()
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .filter(end -> !end.equals(Topology.PARENT) && !outcomes.containsKey(end))
                .map(end -> new GraphRefusal(
                        "invalid-topology",
                        "it made an edge to " + Texts.quote(end) + ", which is no agent",
                        "topology.name"))
                .toList());
        List<Edge> inner = edges.stream()
                .filter(edge -> !edge.from().equals(Topology.PARENT) && !leaves(edge))
                .toList();
        var starts = new LinkedHashSet<String>();
        edges.stream().filter(edge -> edge.from().equals(Topology.PARENT)).forEach(edge -> starts.add(edge.to()));
        starts.addAll(request.agents());
        var unlabelled = inner.stream().map(TopologyExpander::bare).toList();
        Set<GraphDeclaration.Edge> closing =
                new GraphRoutes(request.agents(), unlabelled, _ -> false).unbounded(starts);
        var labelled = new ArrayList<GraphDeclaration.Edge>();
        var loops = new LinkedHashMap<String, String>();
        for (Edge edge : inner) {
            boolean back = closing.contains(bare(edge));
            String outcome = requireNonNullElse(edge.label(), back ? AGAIN : "done");
            requireNonNull(outcomes.get(edge.from())).add(outcome);
            labelled.add(new GraphDeclaration.Edge(edge.from(), edge.to(), outcome));
            if (back) {
                loops.putIfAbsent(outcome, edge.from());
            }
        }
        for (Edge edge : edges) {
            Set<String> own = outcomes.get(edge.from());
            if (own != null && leaves(edge)) {
                own.add(requireNonNullElse(edge.label(), own.contains("done") ? "exit" : "done"));
            }
        }
        var groups = new ArrayList<GraphDeclaration.Loop>();
        loops.forEach((again, decider) -> {
            Set<String> own = requireNonNull(outcomes.get(decider));
            String exit = own.stream()
                    .filter(one -> !loops.containsKey(one))
                    .findFirst()
                    .orElse("done");
            own.add(exit);
            groups.add(new GraphDeclaration.Loop(again, request.agents(), request.maxTraversals(), again, exit, null));
        });
        var nodes = new ArrayList<Node>();
        outcomes.forEach((agent, own) -> {
            List<Outcome> named = (own.isEmpty() ? Set.of("done") : own)
                    .stream().map(id -> new Outcome(id, null, List.of())).toList();
            nodes.add(new Node(
                    agent,
                    agent,
                    request.prompt() + partOf(agent, steps, labelled),
                    new GraphDeclaration.NodeBudget(request.timeoutMs()),
                    named));
        });
        return new Expansion(nodes, labelled, groups);
    }

    /** What a collaboration's labels say to one of its agents. */
    private static String partOf(String agent, List<Collaboration.Step> steps, List<GraphDeclaration.Edge> edges) {
        var part = new StringBuilder();
        for (Collaboration.Step step : steps) {
            String label = step.label().isEmpty() ? "" : ": " + step.label();
            if (step.to().equals(agent) && !label.isEmpty()) {
                part.append("\nFrom ").append(step.from()).append(label);
            }
            edges.stream()
                    .filter(edge -> edge.from().equals(agent)
                            && step.from().equals(agent)
                            && edge.to().equals(step.to()))
                    .forEach(edge ->
                            part.append("\nThe outcome " + edge.outcome() + " hands the work to " + edge.to() + label));
        }
        return part.isEmpty() ? "" : "\n" + part;
    }

    private static boolean leaves(Edge edge) {
        return edge.exit() || edge.to().equals(Topology.PARENT);
    }

    private static GraphDeclaration.Edge bare(Edge edge) {
        return new GraphDeclaration.Edge(edge.from(), edge.to(), "");
    }
}
