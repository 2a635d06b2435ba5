package dev.deskhand.codex.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.codex.plan.TestDeclarations;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An engine on a real database, whose workers are the test itself. */
final class FakeGraphWorkers implements WorkerLauncher, AutoCloseable {
    static final String PARENT = "parent";

    record Launched(Assignment assignment, Report report, AtomicBoolean interrupted) {}

    final ScratchUser scratch = new ScratchUser();
    final Caller caller = scratch.caller("test");
    final Path file = scratch.root().resolve("graphs.db");
    final GraphId id = new GraphId("workspace", "g");
    final Map<String, Launched> launched = Collections.synchronizedMap(new LinkedHashMap<>());
    final List<GraphMilestone> milestones = new CopyOnWriteArrayList<>();
    final GraphService graphs = new GraphService(file, milestones::add);

    private final Set<String> ended = ConcurrentHashMap.newKeySet();

    @Override
    public Worker launch(Assignment assignment, Report report) {
        var worker = new Launched(assignment, report, new AtomicBoolean());
        assertThat(launched.put(assignment.attempt(), worker))
                .as("an earlier launch of the attempt")
                .isNull();
        return () -> {
            if (!worker.interrupted().getAndSet(true)) {
                Thread.startVirtualThread(() -> end(assignment.attempt(), WorkerEnding.INTERRUPTED));
            }
        };
    }

    LaunchAuthority authority() {
        GraphSettings settings = GraphSettings.of(caller.folders());
        return new LaunchAuthority(caller, this, settings, new OutcomeValidators(settings, scratch.workspace()));
    }

    ObjectNode declare(String edges, String more) {
        ObjectNode written = TestDeclarations.of(edges, more);
        return GraphJson.object(graphs.declare(id, PARENT, GraphPlan.of(written), authority()));
    }

    JsonNode submit(String attempt, String outcome, Object data) {
        assertThat(launched).containsKey(attempt);
        return GraphJson.object(
                launched.get(attempt).report().submit(new OutcomeSubmission(outcome, Json.tree(data), List.of())));
    }

    /** Settles attempts in turn, each written as {@code node#1} or {@code node#1=outcome}. */
    void settle(String... attempts) {
        for (String written : attempts) {
            String[] parts = (written + "=done").split("=");
            assertThat(submit(parts[0], parts[1], "of " + parts[0])
                            .path("decision")
                            .asString(""))
                    .as(written)
                    .isEqualTo("accepted");
            end(parts[0], WorkerEnding.COMPLETED);
        }
    }

    void end(String attempt, WorkerEnding ending) {
        if (ended.add(attempt)) {
            launched.get(attempt).report().ended(ending, "said " + attempt);
        }
    }

    List<String> inputsOf(String attempt) {
        return launched.get(attempt).assignment().inputs().stream()
                .map(input -> input.result().data().asString())
                .toList();
    }

    /** Gives a command; the further arguments are as in {@link Arguments#of}. */
    JsonNode control(String by, String command, String more) {
        GraphControlRequest control = RecordSchema.of(GraphControlRequest.class)
                .read(TestArguments.of(
                        "{graph_id: 'g', reason: 'why', command: %s" + (more.isEmpty() ? "" : ", " + more) + "}",
                        command));
        return GraphJson.object(graphs.control(
                id,
                control,
                by,
                caller,
                Optional.of(authority()).filter(_ -> command.equals("retry")),
                Deadline.after(Duration.ofSeconds(10))));
    }

    GraphService.Waited waited() {
        return graphs.await(id, PARENT, null, Deadline.after(Duration.ofMillis(50)));
    }

    JsonNode snapshot() {
        return GraphJson.object(graphs.snapshot(id, null));
    }

    /** The phase, or why the run stopped. */
    String state() {
        return snapshot().at("/stop/reason").asString(snapshot().path("phase").asString());
    }

    @Override
    public void close() {
        var _ = graphs.withdraw(_ -> true);
        List.copyOf(launched.keySet()).forEach(attempt -> end(attempt, WorkerEnding.UNKNOWN));
        graphs.close();
        scratch.close();
    }
}
