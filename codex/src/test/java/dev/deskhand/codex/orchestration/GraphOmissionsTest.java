package dev.deskhand.codex.orchestration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.LaunchAuthority;
import dev.deskhand.codex.graph.OutcomeSubmission;
import dev.deskhand.codex.graph.WorkerEnding;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.codex.plan.TestDeclarations;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the reading tools leave out is a value on their result, and never spoils a reply in JSON. */
class GraphOmissionsTest {
    private static final String THREE_NODES = "a b c";

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Path file = scratch.root().resolve("graphs.db");

    @AutoClose
    private final GraphService graphs = new GraphService(file, _ -> {});

    private final Map<String, WorkerLauncher.Report> workers = new ConcurrentHashMap<>();

    @AfterEach
    void endWorkers() {
        workers.values().forEach(worker -> worker.ended(WorkerEnding.UNKNOWN, ""));
    }

    @Test
    void aLimitSaysHowManyNodesItHides() {
        declare("g");

        Result text = status("{graph_id: 'g', limit: 1}");
        Result json = status("{graph_id: 'g', limit: 1, format: 'json'}");

        assertThat(text.text()).endsWith("[... truncated: 2 more nodes; raise limit]");
        assertThat(json.omissions())
                .isEqualTo(text.omissions())
                .containsExactly(Omission.truncated(2, "nodes", "raise limit"));
        assertThat(Json.parse(json.text()).path("nodes")).hasSize(1);
    }

    @Test
    void aListingSaysThatThereAreMoreOnlyIfThereAre() {
        declare("g");
        declare("h");

        assertThat(status("{limit: 1}").omissions())
                .extracting(Omission::kind)
                .containsExactly(Omission.Kind.TRUNCATED);
        assertThat(status("{limit: 2}").omissions()).isEmpty();
    }

    @Test
    void aCutOutputIsNamedInAWait() {
        declare("g");
        var result = new OutcomeSubmission("done", Json.tree("x".repeat(20_000)), List.of());
        workers.values().forEach(worker -> worker.submit(result));

        Result reply = GraphReplies.ofWait(
                graphs.await(idOf("g"), "parent", null, Deadline.after(Duration.ofSeconds(30))), true);

        assertThat(reply.omissions()).extracting(Omission::what).containsExactly("long outputs");
        assertThat(Json.parse(reply.text())
                        .at("/graph/nodes/0/output_truncated")
                        .asBoolean())
                .isTrue();
    }

    private void declare(String name) {
        Caller caller = scratch.caller("test");
        GraphSettings settings = GraphSettings.of(caller.folders());
        WorkerLauncher launcher = (assignment, report) -> {
            workers.put(name + assignment.attempt(), report);
            return () -> {};
        };
        var authority =
                new LaunchAuthority(caller, launcher, settings, new OutcomeValidators(settings, scratch.workspace()));
        graphs.declare(idOf(name), "parent", GraphPlan.of(TestDeclarations.of(THREE_NODES, "")), authority);
    }

    private Result status(String arguments) {
        return RecordSchema.of(GraphStatusTool.class)
                .bind(TestArguments.of(arguments))
                .run(graphs, scratch.workspace(), "parent");
    }

    private GraphId idOf(String name) {
        return new GraphId(scratch.workspace().toString(), name);
    }
}
