package dev.deskhand.codex.plan;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Declarations, written briefly. */
public final class TestDeclarations {
    private TestDeclarations() {}

    /**
     * Reads edges such as {@code work-done>review}. A node has the outcome done, and those of its edges.
     *
     * @param more further members of the declaration; under {@code with}, further members of nodes by their ids
     */
    public static ObjectNode of(String edges, String more) {
        ObjectNode plan = TestArguments.of(
                        "{version: 3, name: 'g', nodes: [], edges: [], " + more + (more.isEmpty() ? "with: {}}" : "}"))
                .asObject();
        JsonNode with = Objects.requireNonNullElse(plan.remove("with"), Json.object());
        var outcomes = new LinkedHashMap<String, Set<String>>();
        Function<String, Set<String>> node =
                id -> outcomes.computeIfAbsent(id, _ -> new LinkedHashSet<>(List.of("done")));
        for (String edge : edges.split(" ")) {
            String[] parts = edge.split("[->]");
            var _ = node.apply(parts[0]);
            if (parts.length == 3) {
                node.apply(parts[0]).add(parts[1]);
                var _ = node.apply(parts[2]);
                plan.withArrayProperty("edges")
                        .addObject()
                        .put("from", parts[0])
                        .put("outcome", parts[1])
                        .put("to", parts[2]);
            }
        }
        outcomes.forEach((id, own) -> {
            ObjectNode written = plan.withArrayProperty("nodes")
                    .addObject()
                    .put("id", id)
                    .put("agent", "coder")
                    .put("prompt", "Work.");
            own.forEach(
                    outcome -> written.withArrayProperty("outcomes").addObject().put("id", outcome));
            with.path(id).forEachEntry(written::set);
        });
        return plan;
    }

    /** A loop group that continues on {@code again} and exits on {@code done}. */
    public static String loop(int bound, String... nodes) {
        return "loop_groups: [{id: 'l', nodes: %s, max_traversals: %s, continuation_outcome: 'again', exit_outcome: 'done'}]"
                .formatted(Json.write(nodes), bound);
    }
}
