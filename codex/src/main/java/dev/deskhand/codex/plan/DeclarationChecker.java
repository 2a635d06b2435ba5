package dev.deskhand.codex.plan;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.plan.GraphDeclaration.Edge;
import dev.deskhand.codex.plan.GraphDeclaration.Loop;
import dev.deskhand.codex.plan.GraphDeclaration.Node;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Checks that the parts of a declaration name each other rightly. */
final class DeclarationChecker {
    private final GraphDeclaration declaration;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final List<GraphRefusal> found = new ArrayList<>();

    DeclarationChecker(GraphDeclaration declaration) {
        this.declaration = declaration;
        declaration.nodes().forEach(node -> nodes.putIfAbsent(node.id(), node));
    }

    static <T> void each(List<T> items, String path, BiConsumer<T, String> check) {
        for (int i = 0; i < items.size(); i++) {
            check.accept(items.get(i), path + "[" + i + "]");
        }
    }

    List<GraphRefusal> mistakes() {
        plain(declaration.name(), "name");
        distinct(declaration.nodes(), Node::id, "nodes");
        each(declaration.nodes(), "nodes", this::node);
        var edges = new HashSet<Edge>();
        each(declaration.edges(), "edges", (edge, path) -> {
            result(edge.from(), edge.outcome(), path);
            known(edge.to(), path + ".to");
            expect(edges.add(edge), "duplicate-edge", "an earlier edge is the same", path);
        });
        distinct(declaration.loopGroups(), Loop::id, "loop_groups");
        var continuations = new HashSet<List<String>>();
        each(declaration.loopGroups(), "loop_groups", (loop, path) -> loop(loop, path, continuations));
        return found;
    }

    /** What shows only once the routes are known. */
    List<GraphRefusal> mistakesInFlow(GraphRoutes routes) {
        for (Edge edge : routes.unbounded(nodes.keySet())) {
            String problem =
                    edge.from() + " leads back to " + edge.to() + " without a loop group's continuation_outcome";
            add("unbounded-cycle", problem, "edges[" + declaration.edges().indexOf(edge) + "]");
        }
        if (!found.isEmpty()) {
            return found;
        }
        var following = new HashMap<String, Set<String>>();
        each(declaration.nodes(), "nodes", (node, path) -> {
            int sources = routes.sources(node.id());
            int quorum = requireNonNullElse(node.join().quorum(), 0);
            expect(quorum <= sources, "invalid-join", "only " + sources + " nodes lead here", path + ".join.quorum");
            each(node.namedInputs(), path + ".inputs", (input, at) -> {
                boolean upstream =
                        following.computeIfAbsent(input.from(), routes::after).contains(node.id());
                expect(upstream, "input-not-upstream", "no edges lead from " + input.from() + " to here", at + ".from");
            });
        });
        return found;
    }

    private void node(Node node, String path) {
        distinct(node.outcomes(), GraphDeclaration.Outcome::id, path + ".outcomes");
        each(node.namedInputs(), path + ".inputs", (input, at) -> result(input.from(), input.outcome(), at));
        if ((node.join().strategy() == GraphDeclaration.Strategy.QUORUM)
                != (node.join().quorum() != null)) {
            add("invalid-join", "the strategy quorum needs a quorum, and no other takes one", path + ".join.quorum");
        }
        String natural = node.completion().outcome();
        expect(
                (node.completion().mode() == GraphDeclaration.Mode.NATURAL) == (natural != null),
                "invalid-completion",
                "the mode natural needs an outcome, and explicit takes none",
                path + ".completion.outcome");
        if (natural != null) {
            result(node.id(), natural, path + ".completion");
        }
        ObjectNode presentation = node.toolPresentation();
        if (presentation != null
                && !presentation.path("mode").asString("native").equals("native")) {
            add("unsupported", "Codex workers have only the mode native", path + ".toolPresentation.mode");
        }
    }

    private void loop(Loop loop, String path, Set<List<String>> continuations) {
        each(loop.nodes(), path + ".nodes", this::known);
        var members = new HashSet<>(loop.nodes());
        var outcomes = new TreeSet<String>();
        members.stream().map(nodes::get).filter(Objects::nonNull).forEach(node -> outcomes.addAll(node.outcomeIds()));
        expectAmong(outcomes, loop.exitOutcome(), "an outcome in the group", "unknown-outcome", path + ".exit_outcome");
        String at = path + ".continuation_outcome";
        expect(!loop.continuationOutcome().equals(loop.exitOutcome()), "invalid-loop", "it is also the exit", at);
        List<Edge> continuing = declaration.edges().stream()
                .filter(edge -> members.contains(edge.from()) && edge.outcome().equals(loop.continuationOutcome()))
                .toList();
        expect(!continuing.isEmpty(), "invalid-loop", "no edge from the group carries this outcome", at);
        for (Edge edge : continuing) {
            expect(members.contains(edge.to()), "invalid-loop", "its edge to " + edge.to() + " leaves the group", at);
        }
        if (!members.stream().allMatch(member -> continuations.add(List.of(member, loop.continuationOutcome())))) {
            add("invalid-loop", "an earlier group with some of these nodes continues on the same outcome", at);
        }
        GraphDeclaration.Stall progress = loop.progress();
        if (progress != null) {
            var installed = List.of(GraphDeclaration.Stall.EVALUATOR);
            expectAmong(
                    installed,
                    progress.evaluator(),
                    "installed",
                    "evaluator-not-installed",
                    path + ".progress.evaluator");
        }
    }

    private void result(String from, String outcome, String path) {
        known(from, path + ".from");
        Node node = nodes.get(from);
        if (node != null) {
            expectAmong(node.outcomeIds(), outcome, "an outcome of " + from, "unknown-outcome", path + ".outcome");
        }
    }

    private void known(String node, String path) {
        // Looking for a near name is slow, and only the first mistakes are shown.
        if (found.size() < 100) {
            expectAmong(nodes.keySet(), node, "a node", "unknown-node", path);
        }
    }

    private <T> void distinct(List<T> items, Function<T, String> id, String path) {
        var seen = new HashSet<String>();
        each(items, path, (item, at) -> {
            String name = id.apply(item);
            plain(name, at + ".id");
            expect(seen.add(name), "duplicate-id", Texts.quote(name) + " is used twice", at + ".id");
        });
    }

    private void plain(String id, String path) {
        expect(Texts.wellFormed(Texts.oneLine(id)).equals(id), "invalid-value", "it holds a control character", path);
    }

    private void expectAmong(Collection<String> known, String name, String what, String code, String path) {
        if (!known.contains(name)) {
            add(code, GraphRefusal.noneOf(name, what, known), path);
        }
    }

    private void expect(boolean holds, String code, String message, String path) {
        if (!holds) {
            add(code, message, path);
        }
    }

    private void add(String code, String message, String path) {
        found.add(new GraphRefusal(code, message, path));
    }
}
