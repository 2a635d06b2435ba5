package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.codex.graph.GraphControlRequest;
import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List the graphs of workers in this workspace, or cancel one.")
final class GraphsCommand extends Subcommand {
    private static final Duration LIMIT = Duration.ofSeconds(10);

    @Option(names = "--cancel", paramLabel = "NAME", description = "Stop that graph, and interrupt its workers.")
    private @Nullable String cancel;

    @Override
    public Integer call() {
        Caller person = terminal.caller("graphs");
        String workspace = person.workspace().toString();
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            GraphService graphs = product.graphs(person);
            List<GraphId> ids =
                    cancel == null ? graphs.inWorkspace(workspace) : List.of(new GraphId(workspace, cancel));
            if (cancel != null) {
                var request = new GraphControlRequest(
                        cancel,
                        GraphControlRequest.Command.CANCEL,
                        "cancelled from the command line",
                        null,
                        null,
                        null,
                        null);
                graphs.control(
                        ids.getFirst(),
                        request,
                        GraphSettings.Approvals.CONSOLE,
                        person,
                        Optional.empty(),
                        Deadline.after(LIMIT));
            }
            ids.forEach(id -> terminal.text().println(Texts.oneLine(id.name() + ": " + stateOf(graphs, id))));
            if (ids.isEmpty()) {
                terminal.text().println("There is no graph in " + workspace + ".");
            }
        }
        return 0;
    }

    private static String stateOf(GraphService graphs, GraphId id) {
        try {
            GraphSnapshot graph = graphs.snapshot(id, null);
            long settled = graph.nodes().stream()
                    .filter(node -> node.status() == GraphSnapshot.NodeStatus.SETTLED)
                    .count();
            long running = graph.nodes().stream()
                    .filter(node -> node.execution() == GraphSnapshot.Execution.RUNNING)
                    .count();
            return graph.heading().phase().word() + "; " + settled + " of "
                    + graph.nodes().size() + " nodes settled, " + running + " running; last change "
                    + Instant.ofEpochMilli(graph.updatedAt()).truncatedTo(ChronoUnit.SECONDS);
        } catch (Failure unreadable) {
            return unreadable.reason();
        }
    }
}
