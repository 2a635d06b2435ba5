package dev.deskhand.acceptance.codex;

import static dev.deskhand.testkit.ScriptedModel.call;
import static dev.deskhand.testkit.ScriptedModel.shell;
import static dev.deskhand.testkit.ScriptedModel.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.testkit.codex.CodexUser;
import dev.deskhand.testkit.codex.RawCodexClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Real Codex as the caller, set up by {@code deskhand install} alone, so that all metadata is its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CodexCallerIT {
    private final ScratchUser scratch = new ScratchUser();
    private final CodexUser codex = new CodexUser(scratch);
    private final ScriptedModel model = codex.model();
    private final SharedRuntimeUser user = new SharedRuntimeUser(scratch, scratch.environment());

    @BeforeAll
    void install() {
        codex.role(
                "coder",
                "name: Coder\nprompt: You write code.\nextensions: {graph_topologies: [{name: backwards, module: backwards.mjs}]}\n");
        ScratchUser.write(
                new UserFolders(codex.environment()).config().resolve("roles/coder/backwards.mjs"),
                "export const expand = ([a, b]) => [{from: b, to: a}];");
        codex.role(
                "scribe",
                "name: Scribe\nprompt: |\n  You keep \"notes\" in C:\\notes.\n  Only that.\nmodel: mock/scribe-model\ntools: {session_list: false}\n");
        for (String role : List.of("coder", "scribe")) {
            assertThat(user.run("install", "codex", "--agent", role).output()).contains("deskhand--" + role);
        }
        assertThat(user.run("install", "codex").code()).isZero();
    }

    @AfterAll
    void end() {
        user.close();
        codex.close();
        scratch.close();
    }

    @Test
    void aThreadsWorkerInheritsItsSandbox() {
        Path outside = scratch.home().resolve("escaped");
        model.on(
                "node_id: only",
                shell("echo in > inside; echo out > " + outside),
                submit("done", "the worker's result"));
        model.on(
                "Delegate it",
                call(
                        "mcp__deskhand.graph_declare",
                        "{declaration: {version: 3, name: 'g', edges: [], nodes: [{id: 'only', agent: 'coder', prompt: 'Write.', outcomes: [{id: 'done'}]}]}}"),
                call("mcp__deskhand.graph_wait", "{graph_id: 'g'}"));
        try (RawCodexClient parent = codex.start()) {
            String thread = parent.thread(scratch.workspace());
            parent.turn(thread, "Delegate it");
            assertThat(model.requests("Delegate it")
                            .getLast()
                            .results()
                            .getLast()
                            .toString())
                    .contains("complete", "the worker's result");
            assertThat(scratch.workspace().resolve("inside")).hasContent("in");
            assertThat(outside).doesNotExist();
            // The sandbox's placeholders go when it ends in good order.
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() ->
                            assertThat(scratch.workspace().resolve(".git")).doesNotExist());

            model.on(
                    "Fork it",
                    call(
                            "mcp__deskhand.session_fork",
                            "{session_id: %s, message_id: %s}",
                            thread,
                            parent.turn(thread, "Pause")));
            parent.turn(thread, "Fork it");
            assertThat(model.requests("Fork it").getLast().results().toString()).contains("workspace-write, as yours");
        }
    }

    @Test
    void anInstalledRoleIsAnAgentWhoseCallsItsPolicyNarrows() {
        model.on("Keep notes", call("mcp__deskhand.session_list", "{}"), call("mcp__deskhand.graph_audit", "{}"));
        model.on(
                "Start the scribe",
                call("multi_agent_v1.spawn_agent", "{agent_type: 'deskhand--scribe', message: 'Keep notes'}"),
                call("mcp__deskhand.session_list", "{}"));
        try (RawCodexClient parent = codex.start()) {
            parent.turn(parent.thread(scratch.workspace()), "Start the scribe");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> model.requests("Keep notes").size() == 3);
        }

        ScriptedModel.Request child = model.requests("Keep notes").getLast();
        assertThat(child.body().path("model").asString()).isEqualTo("scribe-model");
        assertThat(child.body().toString())
                .contains(Json.write("You keep \"notes\" in C:\\notes.\nOnly that.")
                        .replaceAll("^\"|\"$", ""));
        assertThat(child.results().toString())
                .containsSubsequence("the role scribe may not use session_list", "drained");
        assertThat(model.requests("Start the scribe")
                        .getLast()
                        .results()
                        .getLast()
                        .toString())
                .contains("Session ID");
    }

    @Test
    void aRolesModuleAddsATopology() {
        try (McpProcess server = McpProcess.deskhand(scratch, codex.environment(), "--role", "coder")) {
            ToolReply reply = CodexUser.calling(server, codex.meta("t", codex.executable()))
                    .ok(
                            "graph_declare",
                            "{declaration: {version: 3, name: 'back', topology: {name: 'backwards', agents: ['coder', 'scribe'], prompt: 'Go'}}}");

            assertThat(reply.text()).contains("\"dispatched\":[\"scribe#1\"]");
        }
    }

    @Test
    void anAgentFileOfTheUsersOwnIsNeverReplaced() {
        Path own = ScratchUser.write(
                scratch.home().resolve(".codex/agents/deskhand--mine.toml"),
                "name = 'mine'\ndescription = 'd'\ndeveloper_instructions = 'i'\n");

        assertThat(user.run("install", "codex", "--agent", "mine", "--remove").errors())
                .contains("was not written by Deskhand");
        assertThat(own).exists();
        assertThat(user.run("install", "codex", "--role", "coder", "--dry-run").output())
                .contains("deskhand--coder.toml is up to date");
    }
}
