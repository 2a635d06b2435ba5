package dev.deskhand.acceptance.codex;

import static dev.deskhand.testkit.ScriptedModel.call;
import static dev.deskhand.testkit.ScriptedModel.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.codex.AppServerProxy;
import dev.deskhand.testkit.codex.CodexUser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** SIGKILL at each stage of a graph of two nodes, the first leading to the second. */
class GraphCrashIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String FIRST = "node_id: first";
    private static final String SECOND = "node_id: second";

    enum Victim {
        DESKHAND,
        CODEX,
        SANDBOX
    }

    enum Stage {
        GREETING,
        THREAD_START,
        TURN_START,
        COMMAND,
        /** The first outcome is accepted, and the second node is being launched. */
        HAND_OVER,
        SECOND_TURN,
        /** The last outcome is accepted, and its turn has not ended. */
        LAST_WORDS
    }

    private final ScratchUser scratch = new ScratchUser();
    private final CodexUser codex = new CodexUser(scratch);
    private final ScriptedModel model = codex.model();
    private final AppServerProxy proxy = new AppServerProxy(scratch, codex);
    private McpProcess server;
    private ToolClient parent;

    @AfterEach
    void end() {
        codex.close();
        scratch.close();
    }

    static Stream<Object[]> everyCrash() {
        return Stream.of(Victim.values())
                .flatMap(victim -> Stream.of(Stage.values()).map(stage -> new Object[] {victim, stage}));
    }

    @ParameterizedTest
    @CsvSource({"DESKHAND, HAND_OVER", "CODEX, COMMAND"})
    void aCrashLosesNoOutcomeRepeatsNoNodeAndLeavesNoProcess(Victim victim, Stage stage) {
        codex.role("coder", "name: Coder\nprompt: You write code.\n");
        connect();
        reach(stage);
        long turnsAsked = proxy.count("turn/start");

        List<ProcessHandle> victims = switch (victim) {
            case DESKHAND -> List.of(server.child().handle());
            case CODEX ->
                await().atMost(PATIENCE)
                        .until(() -> running(codex.executable() + " app-server"), found -> !found.isEmpty());
            case SANDBOX ->
                await().atMost(PATIENCE)
                        .until(() -> running(codex.executable() + " sandbox"), found -> !found.isEmpty());
        };
        victims.forEach(ProcessHandle::destroyForcibly);

        awaitNoWorkerProcess();
        if (victim == Victim.DESKHAND) {
            connect();
        }
        JsonNode after = Json.parse(
                parent.ok("graph_wait", "{graph_id: 'g', timeout_ms: 60000}").text());
        boolean firstSettled = stage.compareTo(Stage.HAND_OVER) >= 0;
        assertThat(after.at("/graph/nodes/0/output").asString("")).isEqualTo(firstSettled ? "first result" : "");
        assertThat(after.path("status").asString()).isEqualTo(stage == Stage.LAST_WORDS ? "complete" : "attention");
        assertThat(proxy.count("turn/start")).isEqualTo(turnsAsked);
        if (stage == Stage.LAST_WORDS) {
            assertThat(after.at("/graph/nodes/1/output").asString()).isEqualTo("second result");
            return;
        }
        boolean noTurnYet =
                Set.of(Stage.GREETING, Stage.THREAD_START, Stage.HAND_OVER).contains(stage);
        assertThat(after.at("/notices/0/kind").asString())
                .isEqualTo(noTurnYet && victim != Victim.DESKHAND ? "launch-failed" : "execution-unknown");
        assertThat(parent.ok("graph_audit", "{}").text()).contains("\"drained\":false");

        proxy.release();
        model.on(FIRST, submit("done", "first result")).on(SECOND, submit("done", "second result"));
        parent.ok(
                "graph_control",
                "{graph_id: 'g', command: 'retry', reason: 'crash', node_id: %s}",
                firstSettled ? "second" : "first");
        assertThat(parent.ok("graph_wait", "{graph_id: 'g'}").text()).contains("\"status\":\"complete\"");
        assertThat(model.turns(FIRST)).isEqualTo(stage == Stage.COMMAND ? 2 : 1);
        assertThat(model.turns(SECOND)).isEqualTo(stage == Stage.SECOND_TURN ? 2 : 1);
        assertThat(model.requests(SECOND).getLast().prompt()).contains("first result");
    }

    @Tag("heavy")
    @ParameterizedTest
    @MethodSource("everyCrash")
    void soDoesEveryOther(Victim victim, Stage stage) {
        aCrashLosesNoOutcomeRepeatsNoNodeAndLeavesNoProcess(victim, stage);
    }

    @Tag("heavy")
    @Test
    void aCallerThatLeavesTheSharedRuntimeTakesItsWorkersAlong() {
        codex.role("coder", "name: Coder\nprompt: You write code.\n");
        try (var user = new SharedRuntimeUser(scratch, codex.environment())) {
            server = user.relay();
            parent = CodexUser.calling(server, codex.meta("parent", proxy.executable()));
            reach(Stage.COMMAND);

            server.finish();

            awaitNoWorkerProcess();
            assertThat(CodexUser.calling(user.relay(), codex.meta("parent", proxy.executable()))
                            .ok("graph_wait", "{graph_id: 'g'}")
                            .text())
                    .contains("execution-unknown");
        }
    }

    @Test
    void theEmergencyStopEndsAWorkersCommandAndNoWorkerStartsUntilItIsLifted() {
        codex.role("coder", "name: Coder\nprompt: You write code.\n");
        connect();
        reach(Stage.COMMAND);
        String retry = "{graph_id: 'g', command: 'retry', reason: 'resumed', node_id: 'first'}";

        scratch.run(codex.environment(), SourceTree.launcher().toString(), "pause");

        awaitNoWorkerProcess();
        assertThat(parent.ok("graph_wait", "{graph_id: 'g'}").text())
                .contains("\"status\":\"attention\"", "the emergency stop");
        parent.call("graph_control", retry).failedWith("paused");
        scratch.run(codex.environment(), SourceTree.launcher().toString(), "resume");
        model.on(FIRST, submit("done", "first result")).on(SECOND, submit("done", "second result"));
        parent.ok("graph_control", retry);
        assertThat(parent.ok("graph_wait", "{graph_id: 'g'}").text()).contains("\"status\":\"complete\"");
    }

    private void reach(Stage stage) {
        ScriptedModel.Step settle = request -> {
            proxy.hold(stage == Stage.HAND_OVER ? "thread/start" : "none");
            return submit("done", "first result").answer(request);
        };
        model.on(
                FIRST,
                stage == Stage.COMMAND
                        ? call("exec_command", "{cmd: 'setsid sleep 987 & sleep 987', yield_time_ms: 30000}")
                        : settle);
        model.on(SECOND, stage == Stage.SECOND_TURN ? model.hang() : submit("done", "second result"), model.hang());
        String held = Map.of(
                        Stage.GREETING,
                        "initialize",
                        Stage.THREAD_START,
                        "thread/start",
                        Stage.TURN_START,
                        "turn/start")
                .getOrDefault(stage, "none");
        proxy.hold(held);
        parent.ok("graph_declare", """
                {declaration: {version: 3, name: 'g', edges: [{from: 'first', to: 'second', outcome: 'done'}], nodes: [
                  {id: 'first', agent: 'coder', prompt: 'Begin.', outcomes: [{id: 'done'}]},
                  {id: 'second', agent: 'coder', prompt: 'Finish.', outcomes: [{id: 'done'}]}]}}
                """);
        await().atMost(PATIENCE).until(() -> switch (stage) {
            case GREETING, THREAD_START, TURN_START -> proxy.count(held) == 1;
            case COMMAND -> running("sleep 987").size() == 2;
            case HAND_OVER -> proxy.count("thread/start") == 2;
            case SECOND_TURN -> model.turns(SECOND) == 1;
            case LAST_WORDS -> model.requests(SECOND).size() == 2;
        });
    }

    private void connect() {
        server = McpProcess.deskhand(scratch, codex.environment());
        parent = CodexUser.calling(server, codex.meta("parent", proxy.executable()));
    }

    private void awaitNoWorkerProcess() {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(codex.processes().values())
                        .allMatch(line ->
                                line.contains("dev.deskhand") || line.contains("deskhand.jar") || line.isEmpty()));
    }

    private List<ProcessHandle> running(String commandLine) {
        return codex.processes().entrySet().stream()
                .filter(process -> process.getValue().startsWith(commandLine))
                .map(Map.Entry::getKey)
                .toList();
    }
}
