package dev.deskhand.bench.codex;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.codex.graph.LaunchAuthority;
import dev.deskhand.codex.graph.OutcomeSubmission;
import dev.deskhand.codex.graph.WorkerEnding;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.codex.CodexUser;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a graph of 100 nodes costs Deskhand, beside one of 10. */
final class GraphScalingBenchmark {
    private static final double TARGET = 12;

    /** Does no work of its own, but reports all that a real worker does. */
    private static final WorkerLauncher INSTANT = (assignment, report) -> {
        Thread.startVirtualThread(() -> {
            var _ = report.threadStarted("thread");
            report.turnStarted("turn");
            report.submit(new OutcomeSubmission("done", Json.tree(assignment.attempt()), List.of()));
            report.ended(WorkerEnding.COMPLETED, "");
        });
        return () -> {};
    };

    private GraphScalingBenchmark() {}

    /** From the declaration to the end of the wait, with the real database. */
    static void engine(ScratchUser scratch, BenchmarkReport report) {
        Caller caller = scratch.caller("bench");
        GraphSettings settings = GraphSettings.of(caller.folders());
        var authority =
                new LaunchAuthority(caller, INSTANT, settings, new OutcomeValidators(settings, scratch.workspace()));
        try (var graphs = new GraphService(scratch.root().resolve("graphs.db"), _ -> {})) {
            for (boolean chain : List.of(true, false)) {
                var timer = new InterleavedTimer();
                for (int size : List.of(10, 100)) {
                    timer.lap("n" + size, () -> {
                        ObjectNode written = declaration(size, chain);
                        var id = new GraphId("bench", written.path("name").asString());
                        double millis = InterleavedTimer.millis(() -> {
                            graphs.declare(id, "parent", GraphPlan.of(written), authority);
                            GraphService.Waited end =
                                    graphs.await(id, "parent", null, Deadline.after(Duration.ofMinutes(1)));
                            assertThat(end.snapshot().heading().phase()).isEqualTo(GraphSnapshot.Phase.COMPLETE);
                        });
                        graphs.withdraw(_ -> true).join();
                        return millis;
                    });
                }
                Map<String, Double> times = timer.medians(10, 21);
                report.within(
                        (chain ? "A chain" : "A fan-out and join") + " of 100 nodes, with instant workers",
                        requireNonNull(times.get("n100")),
                        "10 nodes",
                        requireNonNull(times.get("n10")),
                        TARGET);
            }
        }
    }

    /** The processor time of the built product alone, while real Codex runs the workers. */
    static void workers(ScratchUser scratch, BenchmarkReport report) {
        try (var user = new CodexUser(scratch)) {
            user.role("coder", "name: Coder\nprompt: You write code.\n");
            user.model().on("node_id:", ScriptedModel.submit("done", "result"));
            McpProcess server = McpProcess.deskhand(scratch, user.environment());
            ToolClient parent = CodexUser.calling(server, user.meta("parent", user.executable()));
            Supplier<Duration> used =
                    () -> server.child().handle().info().totalCpuDuration().orElseThrow();
            var processor = new HashMap<Integer, Double>();
            double elapsed = 0;
            for (int size : List.of(10, 10, 100)) {
                ObjectNode written = declaration(size, true);
                Duration before = used.get();
                elapsed = InterleavedTimer.millis(() -> {
                    parent.ok("graph_declare", "{declaration: %s}", written);
                    assertThat(parent.ok("graph_wait", "{graph_id: %s}", written.path("name"))
                                    .text())
                            .contains("\"status\":\"complete\"");
                });
                processor.put(size, (double) used.get().minus(before).toMillis());
            }
            report.within(
                    "Deskhand's processor time for a chain of 100 real workers",
                    requireNonNull(processor.get(100)),
                    "10 workers",
                    requireNonNull(processor.get(10)),
                    TARGET);
            report.note(
                    "Elapsed time for each real worker, with an instant model",
                    BenchmarkReport.millis(elapsed / 100),
                    "");
        }
    }

    private static ObjectNode declaration(int size, boolean chain) {
        ObjectNode written =
                Json.object().put("version", 3).put("name", UUID.randomUUID().toString());
        ArrayNode nodes = written.putArray("nodes");
        ArrayNode edges = written.putArray("edges");
        BiConsumer<Integer, Integer> edge = (from, to) ->
                edges.addObject().put("from", "n" + from).put("to", "n" + to).put("outcome", "done");
        for (int i = 0; i < size; i++) {
            nodes.add(TestArguments.of("{id: %s, agent: 'coder', prompt: 'Work.', outcomes: [{id: 'done'}]}", "n" + i));
            if (chain && i > 0) {
                edge.accept(i - 1, i);
            } else if (i > 0 && i < size - 1) {
                edge.accept(0, i);
                edge.accept(i, size - 1);
            }
        }
        return written;
    }
}
