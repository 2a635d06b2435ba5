package dev.deskhand.codex.plan;

import static java.util.Objects.requireNonNull;

import dev.deskhand.codex.plan.GraphDeclaration.Edge;
import dev.deskhand.codex.plan.GraphDeclaration.Loop;
import dev.deskhand.codex.plan.GraphDeclaration.Node;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A declaration whose parts fit together, indexed for running. */
public final class GraphPlan {
    private static final int MAX_CHARS = 4 << 20;
    static final String CURE = "correct the declaration and send it again";

    /** Keys of the format that no Codex worker can honour. */
    private static final Map<String, String> UNSUPPORTED = Map.of(
            "max_retries", "nothing is retried by itself; use graph_control retry",
            "max_input_tokens", "Codex workers have no token budget; use timeout_ms or max_executions",
            "max_output_tokens", "Codex workers have no token budget; use timeout_ms or max_executions",
            "max_cost_usd", "Codex workers have no cost budget; use timeout_ms or max_executions");

    private final GraphDeclaration declaration;
    private final String written;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, List<Loop>> loops = new HashMap<>();
    private final GraphRoutes routes;

    private GraphPlan(GraphDeclaration declaration, String written) {
        this.written = written;
        this.declaration = declaration;
        declaration.nodes().forEach(node -> nodes.put(node.id(), node));
        for (Loop loop : declaration.loopGroups()) {
            for (String node : loop.nodes()) {
                loops.computeIfAbsent(node, _ -> new ArrayList<>()).add(loop);
            }
        }
        routes = new GraphRoutes(
                List.copyOf(nodes.keySet()),
                declaration.edges(),
                edge -> loopContinuedBy(edge.from(), edge.outcome()).isPresent());
    }

    /** Throws {@code graph_refused} with every mistake that can be told apart. */
    public static GraphPlan of(JsonNode written) {
        String text = Json.write(written);
        if (text.length() > MAX_CHARS) {
            throw new GraphRefusal("too-large", "a declaration holds at most 4 MiB", "").failure(CURE);
        }
        GraphDeclaration declaration = read(GraphDeclaration.class, written, "");
        var checker = new DeclarationChecker(declaration);
        refuse(checker.mistakes());
        var plan = new GraphPlan(declaration, text);
        refuse(checker.mistakesInFlow(plan.routes));
        return plan;
    }

    static void refuse(List<GraphRefusal> mistakes) {
        if (!mistakes.isEmpty()) {
            throw GraphRefusal.failure(mistakes, CURE);
        }
    }

    static <R extends Record> R read(Class<R> type, JsonNode written, String under) {
        try {
            return RecordSchema.of(type).read(written);
        } catch (SchemaMismatch mismatch) {
            var path = new StringBuilder(under);
            for (String step : mismatch.path()) {
                path.append(
                        step.matches("\\d+") ? "[" + step + "]" : (path.isEmpty() ? "" : ".") + Texts.cut(step, 64));
            }

            String key = mismatch.path().isEmpty() ? "" : mismatch.path().getLast();
            if (UNSUPPORTED.containsKey(key)) {
                throw new GraphRefusal("unsupported", UNSUPPORTED.get(key), path.toString()).failure(CURE);
            }
            String code = switch (mismatch.kind()) {
                case UNKNOWN_NAME -> "unknown-key";
                case MISSING -> "missing-field";
                case INVALID -> "invalid-value";
            };
            String why = "it " + mismatch.problem() + " (" + mismatch.cure() + ")";
            throw new GraphRefusal(code, why, path.toString()).failure(CURE);
        }
    }

    public GraphDeclaration declaration() {
        return declaration;
    }

    /** The JSON that it was read from, which is how it is stored. */
    public String written() {
        return written;
    }

    /** A label for it. Only the stored one is shown, and plans are never compared by it. */
    public String revision() {
        return Digests.fileName(Json.write(declaration));
    }

    public Set<String> nodeIds() {
        return Collections.unmodifiableSet(nodes.keySet());
    }

    public Node node(String id) {
        return requireNonNull(nodes.get(id));
    }

    public GraphRoutes routes() {
        return routes;
    }

    /** The edges that a node takes with that outcome. */
    public List<Edge> taken(String node, String outcome) {
        return routes.from(node).stream()
                .filter(edge -> edge.outcome().equals(outcome))
                .toList();
    }

    public List<Loop> loopsOf(String node) {
        return loops.getOrDefault(node, List.of());
    }

    public Optional<Loop> loopContinuedBy(String node, String outcome) {
        return loopsOf(node).stream()
                .filter(loop -> loop.continuationOutcome().equals(outcome))
                .findFirst();
    }
}
