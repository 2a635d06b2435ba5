package dev.deskhand.codex.worker;

import static dev.deskhand.testkit.ScriptedModel.call;
import static dev.deskhand.testkit.ScriptedModel.say;
import static dev.deskhand.testkit.ScriptedModel.shell;
import static dev.deskhand.testkit.ScriptedModel.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.codex.AppServerSchema;
import dev.deskhand.codex.CodexToolsFixture;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Graphs whose workers are real Codex threads in a real sandbox. Each node's prompt is its model's marker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CodexWorkersIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final CodexToolsFixture fixture = new CodexToolsFixture();
    private final ScriptedModel model = fixture.model;
    private final ToolClient parent = fixture.as(UUID.randomUUID().toString());
    private final Path touchedByServer = fixture.scratch.root().resolve("mcp-server-ran");

    @BeforeAll
    void configure() throws IOException {
        fixture.user.role("coder", "name: Coder\nprompt: You write code.\n");
        fixture.user.role(
                "critic",
                "name: Critic\nprompt: You find faults.\nmodel: mock/critic-model\nskills: [review]\ntools: {asset_*: false}\n");
        Path roles = new UserFolders(fixture.environment).config().resolve("roles");
        ScratchUser.write(
                roles.resolve("critic/skills/review.md"),
                "---\ndescription: How to review\n---\nLook at the edges first.");
        ScratchUser.write(roles.resolve("critic/references/limits.md"), "one\nThe limit is 42.\nthree");
        ScratchUser.write(roles.resolve("coder/references/private.md"), "Not for critics.");
        Files.writeString(
                fixture.user.config(),
                "\n[mcp_servers.outside]\ncommand = 'touch'\nargs = ['" + touchedByServer + "']\n",
                StandardOpenOption.APPEND);
    }

    @AfterEach
    void noProcessOutlivesTheLastWorker() {
        fixture.proxy.release();
        await().atMost(PATIENCE)
                .untilAsserted(() ->
                        assertThat(fixture.user.processes().values()).noneMatch(line -> line.contains("exec-server")));
    }

    @AfterAll
    void everyMessageFollowedTheSchema() {
        try (fixture) {
            AppServerSchema.assertFollowed(
                    fixture, "environment/add", "thread/start", "mcpServerStatus/list", "turn/start");
            assertThat(touchedByServer).doesNotExist();
        }
    }

    @Test
    void aFanOutRunsSideBySideAndItsJoinGetsBothResults() {
        var both = new CountDownLatch(2);
        Function<ScriptedModel.Step, ScriptedModel.Step> together = step -> request -> {
            both.countDown();
            await().atMost(PATIENCE).until(() -> both.getCount() == 0);
            return step.answer(request);
        };
        model.on("node_id: FAN-PLAN", submit("done", "two halves"));
        model.on("node_id: FAN-LEFT", together.apply(submit("done", Map.of("half", "port"))));
        model.on("node_id: FAN-RIGHT", together.apply(submit("done", List.of("starboard"))));
        model.on("node_id: FAN-JOIN", submit("done", "whole"));

        declare("fan", """
                nodes: [%s, %s, %s, %s], edges: [
                  {from: 'FAN-PLAN', to: 'FAN-LEFT', outcome: 'done'}, {from: 'FAN-PLAN', to: 'FAN-RIGHT', outcome: 'done'},
                  {from: 'FAN-LEFT', to: 'FAN-JOIN', outcome: 'done'}, {from: 'FAN-RIGHT', to: 'FAN-JOIN', outcome: 'done'}]
                """, node("FAN-PLAN"), node("FAN-LEFT"), node("FAN-RIGHT"), node("FAN-JOIN"));

        assertThat(waitFor("fan", "complete").at("/graph/nodes/3/output").asString())
                .isEqualTo("whole");
        assertThat(model.turns("node_id: FAN-JOIN")).isOne();
        assertThat(model.requests("node_id: FAN-JOIN").getFirst().prompt())
                .contains("{\"half\":\"port\"}", "[\"starboard\"]");
        assertThat(parent.ok("graph_status", "{graph_id: 'fan', format: 'tree'}")
                        .text())
                .contains(
                        "- FAN-PLAN [coder] settled as done\n  - done -> FAN-LEFT [coder] settled as done\n    - done -> FAN-JOIN");
        statusIsFilteredPagedAndExported();
    }

    private void statusIsFilteredPagedAndExported() {
        Function<String, String> status =
                more -> parent.call("graph_status", "{" + more + "}").text();
        assertThat(status.apply("graph_id: 'fan', query: 'left', include_output: true"))
                .contains("output: {\"half\":\"port\"}")
                .doesNotContain("RIGHT");
        assertThat(status.apply("graph_id: 'fan', format: 'tree', depth: 1"))
                .contains("FAN-LEFT")
                .doesNotContain("FAN-JOIN");
        assertThat(status.apply("graph_id: 'fan', group_by: 'agent', include_budget: true"))
                .contains("{\"coder\":4}", "\"executions\":4");
        assertThat(status.apply("graph_id: 'fan', max_chars: 100")).contains("continue with offset=");
        assertThat(status.apply("graph_id: 'fan', node_id: 'FAN'")).contains("invalid_arguments", "FAN-PLAN");
        assertThat(status.apply("status: 'complete'")).contains("fan run-1: complete, 4 of 4 nodes settled");
        assertThat(status.apply("to_date: '2020-01-01'")).startsWith("No graphs match");
        assertThat(fixture.as("stranger").ok("graph_status", "{}").text()).startsWith("No graphs match");
        assertThat(fixture.as("stranger").ok("graph_status", "{scope: 'all'}").text())
                .contains("fan run-1");

        String export = "graph_id: 'fan', format: 'json', export_path: ";
        assertThat(status.apply(export + "'out/fan.json'")).startsWith("Wrote");
        assertThat(fixture.scratch.workspace().resolve("out/fan.json"))
                .content()
                .contains("FAN-JOIN");
        for (String path : List.of("'out/fan.json'", "'.deskhand/config.json'", "'../fan.json'")) {
            assertThat(status.apply(export + path)).startsWith("Error");
        }
    }

    @Test
    void aReviewLoopStopsAtItsBound() {
        model.on("graph_id: loop\nnode_id: coder", submit("done", "a draft"));
        model.on("graph_id: loop\nnode_id: critic", submit("revise", "shorter, please"));

        declare(
                "loop",
                "topology: {name: 'review-loop', agents: ['coder', 'critic'], prompt: 'Write a poem', max_traversals: 2}");

        JsonNode end = waitFor("loop", "stopped");
        assertThat(end.path("reason").asString()).isEqualTo("loop-exhausted");
        assertThat(model.turns("graph_id: loop\nnode_id: coder")).isEqualTo(3);
        assertThat(model.turns("graph_id: loop\nnode_id: critic")).isEqualTo(3);
        assertThat(model.requests("attempt_id: coder#2").getFirst().prompt()).contains("shorter, please");
    }

    @Test
    void aWorkerWritesInsideItsSandboxAndNowhereElse() {
        Path outside = fixture.scratch.home().resolve("escaped");
        Path inside = fixture.scratch.workspace().resolve("sub dir");
        ScratchUser.write(inside.resolve("keep"), "");
        // The user lets this command out of the sandbox in their own threads.
        ScratchUser.write(
                fixture.scratch.home().resolve(".codex/rules/default.rules"),
                "prefix_rule(pattern=['touch'], decision='allow')\n");
        String patch = "apply_patch <<'P'\n*** Begin Patch\n*** Add File: FILE\n+text\n*** End Patch\nP";
        model.on(
                "ESCAPE",
                call("exec_command", "{cmd: 'echo here > made', tty: true, workdir: %s}", inside),
                shell(patch.replace("FILE", "patched")),
                shell("echo out > " + outside),
                shell("touch " + outside),
                shell(patch.replace("FILE", outside.toString())),
                call(
                        "exec_command",
                        "{cmd: %s, sandbox_permissions: 'require_escalated', justification: 'please'}",
                        "echo out > " + outside),
                submit("done", "tried"));

        declare("escape", "nodes: [%s], edges: []", node("ESCAPE"));

        waitFor("escape", "complete");
        assertThat(inside.resolve("made")).hasContent("here");
        assertThat(fixture.scratch.workspace().resolve("patched")).hasContent("text");
        assertThat(outside).doesNotExist();
        List<JsonNode> results = model.requests("ESCAPE").getLast().results();
        assertThat(results.subList(2, 4)).allMatch(result -> result.toString().contains("Read-only file system"));
        assertThat(results.get(4).toString()).doesNotContain("Success");
    }

    @Test
    void aWorkerHasItsRolesPromptModelAndDocumentsAndNoOtherTools() {
        model.on(
                "READER",
                call("load_role_skill", "{name: 'review'}"),
                call("load_reference", "{name: 'private'}"),
                call("reference_search", "{query: 'LIMIT IS', context_lines: 0}"),
                call(
                        "update_plan",
                        "{plan: [{step: 'Read', status: 'completed'}, {step: 'Judge', status: 'pending'}]}"),
                submit("maybe", "x"),
                submit("done", "read"));

        declare("reader", "nodes: [%s], edges: []", node("READER").put("agent", "critic"));

        waitFor("reader", "complete");
        ScriptedModel.Request last = model.requests("READER").getLast();
        assertThat(last.body().path("model").asString()).isEqualTo("critic-model");
        assertThat(last.body().toString()).contains("You find faults.", "How to review");
        assertThat(model.requests("READER").getFirst().tools())
                .containsExactlyInAnyOrder(
                        "exec_command",
                        "write_stdin",
                        "update_plan",
                        "message_user",
                        "view_image",
                        "graph_submit_outcome",
                        "load_role_skill",
                        "load_reference",
                        "reference_search");
        assertThat(last.results().toString())
                .containsSubsequence(
                        "Look at the edges first.", "they are: limits", "line 2\\nThe limit is 42.", "unknown-outcome");
        String thread = status("reader").at("/attempts/0/thread_id").asString();
        assertThat(parent.ok("session_read", "{session_id: %s, include_todos: true}", thread)
                        .text())
                .contains("- [pending] Judge", "credential: [credential]");
    }

    @Test
    void aSandboxThatDoesNotStartRunsNoWorker() {
        JsonNode broken = fixture.user.meta("thread-with-a-bad-sandbox", fixture.proxy.executable());
        broken.findValue("permissionProfile").asObject().put("type", "unheard-of");
        ToolClient caller = fixture.with(broken);

        caller.ok(
                "graph_declare",
                "{declaration: {version: 3, name: 'unboxed', nodes: [%s], edges: []}}",
                node("UNBOXED"));

        assertThat(caller.ok("graph_wait", "{graph_id: 'unboxed'}").text())
                .contains("launch-failed", "the worker's sandbox ended");
        assertThat(model.turns("UNBOXED")).isZero();
    }

    @Test
    void aCancelDuringAPendingStartIsRequestedAndOnlyLaterConfirmed() {
        model.on("PENDING", model.hang());
        long starts = fixture.proxy.count("turn/start");
        long interrupts = fixture.proxy.count("turn/interrupt");
        fixture.proxy.hold("turn/start");
        declare("pending", "nodes: [%s], edges: []", node("PENDING"));
        await().atMost(PATIENCE).until(() -> fixture.proxy.count("turn/start") > starts);

        assertThat(cancel("pending").at("/cancellations/0/result").asString()).isEqualTo("requested");
        assertThat(fixture.proxy.count("turn/interrupt")).isEqualTo(interrupts);
        assertThat(status("pending").at("/attempts/0/execution").asString()).isEqualTo("unknown");

        fixture.proxy.release();
        awaitCancellation("pending", "confirmed");
        JsonNode again = cancel("pending");
        assertThat(again.path("verdict").asString()).isEqualTo("replayed");
        assertThat(again.at("/cancellations/0/result").asString()).isEqualTo("confirmed");
        assertThat(fixture.proxy.count("turn/interrupt")).isEqualTo(interrupts + 1);
    }

    @Test
    void aCancelEndsTheWorkersCommandWhileOtherWorkersGoOn() {
        model.on("BYSTANDER", model.hang());
        model.on("SLEEPER", call("exec_command", "{cmd: 'sleep 987', yield_time_ms: 30000}"));
        declare("bystander", "nodes: [%s], edges: []", node("BYSTANDER"));
        declare("sleeper", "nodes: [%s], edges: []", node("SLEEPER"));
        await().atMost(PATIENCE).until(() -> fixture.user.processes().containsValue("sleep 987 "));

        cancel("sleeper");

        await().atMost(PATIENCE).until(() -> !fixture.user.processes().containsValue("sleep 987 "));
        assertThat(status("bystander").at("/attempts/0/execution").asString()).isEqualTo("running");
        cancel("bystander");
    }

    @Test
    void aTimeOutInterruptsTheTurnAndOnlyARetryRunsItAgain() {
        model.on("SLOW", model.hang());
        declare("slow", "nodes: [%s], edges: []", node("SLOW").set("budget", TestArguments.of("{timeout_ms: 6000}")));

        assertThat(waitFor("slow", "attention").at("/notices/0/kind").asString())
                .isEqualTo("timeout");
        awaitCancellation("slow", "confirmed");
        assertThat(status("slow").path("attempts")).hasSize(1);

        model.on("SLOW", submit("done", "quick"));
        parent.ok("graph_control", "{graph_id: 'slow', command: 'retry', node_id: 'SLOW', reason: 'once more'}");
        waitFor("slow", "complete");
    }

    @Test
    void theWatchdogCountsTheLaunch() {
        fixture.proxy.hold("initialize");
        declare("late", "nodes: [%s], edges: []", node("LATE").set("budget", TestArguments.of("{timeout_ms: 100}")));

        assertThat(waitFor("late", "attention").at("/notices/0/kind").asString())
                .isEqualTo("timeout");
        awaitCancellation("late", "not_started");
        assertThat(model.turns("LATE")).isZero();
    }

    @Test
    void aTurnThatEndsWithoutAnOutcomeSettlesNothing() {
        model.on("SILENT", say("All done, the outcome is done."));
        declare("silent", "nodes: [%s], edges: []", node("SILENT"));

        JsonNode reply = waitFor("silent", "attention");
        assertThat(reply.at("/notices/0/message").asString()).contains("All done");
        assertThat(reply.at("/graph/nodes/0/status").asString()).isEqualTo("dispatched");

        String credential = model.requests("SILENT").getFirst().prompt().replaceFirst("(?s).*credential: ", "");
        String outcome = "{graph_id: 'silent', node_id: 'SILENT', outcome_id: 'done', data: 7";
        assertThat(parent.call("graph_submit_outcome", outcome + "}")
                        .failedWith("graph_refused")
                        .text())
                .contains("credential-missing");
        assertThat(parent.ok("graph_submit_outcome", outcome + ", credential: %s}", credential)
                        .text())
                .contains("\"committed\"", "\"complete\"");
        assertThat(status("silent").at("/nodes/0/output").asInt()).isEqualTo(7);
    }

    private static ObjectNode node(String id) {
        return TestArguments.of("{id: %s, agent: 'coder', prompt: 'Do it.', outcomes: [{id: 'done'}]}", id)
                .asObject();
    }

    private void declare(String name, String rest, Object... values) {
        parent.ok("graph_declare", "{declaration: {version: 3, name: '" + name + "', " + rest + "}}", values);
    }

    private JsonNode waitFor(String graph, String status) {
        JsonNode reply = Json.parse(parent.ok("graph_wait", "{graph_id: %s, timeout_ms: 90000}", graph)
                .text());
        assertThat(reply.path("status").asString()).as("%s", reply).isEqualTo(status);
        return reply;
    }

    private JsonNode status(String graph) {
        return Json.parse(parent.ok("graph_status", "{graph_id: %s, format: 'json', include_output: true}", graph)
                .text());
    }

    private JsonNode cancel(String graph) {
        return Json.parse(parent.ok("graph_control", "{graph_id: %s, command: 'cancel', reason: 'enough'}", graph)
                .text());
    }

    private void awaitCancellation(String graph, String result) {
        await().atMost(PATIENCE)
                .until(() -> status(graph).at("/attempts/0/cancellation").asString(""), result::equals);
    }
}
