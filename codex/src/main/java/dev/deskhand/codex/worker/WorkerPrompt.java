package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What one worker is told. */
record WorkerPrompt(WorkerLauncher.Assignment assignment, RoleSet roles, OutcomeValidators validators) {
    private static final String RULES = """
            You work on one node of a graph, and nobody can answer questions or grant approvals. When the task is \
            done, call graph_submit_outcome once with one of the listed outcomes, and put what later nodes need in its \
            data. Only an accepted submission counts; your messages are not passed on. After it is accepted, end your turn.""";

    Role role() {
        return roles.require(assignment.node().agent());
    }

    String instructions(RoleLibrary library) {
        return Stream.of(role().prompt().strip(), library.catalogue(), RULES)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    String task() {
        GraphDeclaration.Node node = assignment.node();
        var text = new StringBuilder(node.prompt()).append("\n\n## Outcomes");
        for (GraphDeclaration.Outcome outcome : node.outcomes()) {
            text.append("\n- ").append(outcome.id());
            for (String check : OutcomeValidators.neededBy(outcome)) {
                Optional<String> fit = validators.schema(check).map(schema -> "data must fit the schema " + schema);
                text.append("; ").append(fit.orElse("evidence_refs must name files in the workspace"));
            }
        }
        if (!assignment.inputs().isEmpty()) {
            text.append("\n\n## Inputs\n").append(Texts.UNTRUSTED);
        }
        for (WorkerLauncher.Input input : assignment.inputs()) {
            ObjectNode line = Json.object()
                    .put("from", input.from())
                    .put("outcome", input.result().outcome())
                    .set("data", input.result().data());
            if (!input.result().evidence().isEmpty()) {
                line.set("evidence_refs", Json.tree(input.result().evidence()));
            }
            text.append('\n').append(line);
        }
        return text + "\n\n## Attempt\ngraph_id: " + assignment.graph() + "\nnode_id: " + node.id() + "\nattempt_id: "
                + assignment.attempt() + "\ncredential: " + assignment.credential();
    }
}
