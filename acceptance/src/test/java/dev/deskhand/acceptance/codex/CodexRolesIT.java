package dev.deskhand.acceptance.codex;

import static dev.deskhand.testkit.ScriptedModel.call;
import static dev.deskhand.testkit.ScriptedModel.shell;
import static dev.deskhand.testkit.ScriptedModel.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.codex.CodexUser;
import dev.deskhand.testkit.codex.RawCodexClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A role with children in real Codex: each is held to its policy, as a spawned agent and as a graph's worker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CodexRolesIT {
    private final ScratchUser scratch = new ScratchUser();
    private final CodexUser codex = new CodexUser(scratch);
    private final ScriptedModel model = codex.model();
    private final SharedRuntimeUser user = new SharedRuntimeUser(scratch, codex.environment());
    private final Path workspace = scratch.workspace();
    private String untrusted;

    @BeforeAll
    void install() {
        codex.role("lead", """
                name: Lead
                prompt: You lead.
                permission: allow
                subagents:
                  - {name: Mute, prompt: You only think., model: nowhere/big, tools: {Write: false, Edit: false, Bash: false}}
                  - {name: Reader, description: Reads it all., prompt: You read., tools: {Write: false, Edit: false}}
                  - {name: Careful, prompt: You take care., permission: {bash: {"touch *": deny}, edit: {"*": deny, "docs/*": allow}}}
                collaboration:
                  flow: ["parent -> careful: draft it", "careful -> reader", "reader -> careful: what to mend"]
                  max_iterations: 1
                """);
        assertThat(user.run("install", "codex", "--role", "lead").output())
                .contains("deskhand--lead--reader.toml", "3 sub-agents", "no model \"nowhere/big\"");
        untrusted = user.run("doctor", "--roles").output();
        try (RawCodexClient client = codex.start()) {
            client.trustHooks(workspace);
        }
    }

    @AfterAll
    void end() {
        user.close();
        codex.close();
        scratch.close();
    }

    @Test
    void theDoctorKnowsWhetherTheHooksAreTrusted() {
        assertThat(untrusted).contains("skips 7 of Deskhand's hooks");
        assertThat(user.run("doctor", "--roles").output()).doesNotContain("skips");
    }

    @ParameterizedTest
    @CsvSource({"mute, may not use bash", "reader, read-only shell"})
    void aSpawnedChildThatMayNotWriteWritesNothing(String child, String why) {
        String task = "Try as " + child;
        model.on(task, shell("echo x > spawned"), shell(patchAdding("spawned")));
        model.on(
                "Start " + child,
                call("multi_agent_v1.spawn_agent", "{agent_type: %s, message: %s}", "deskhand--lead--" + child, task));

        try (RawCodexClient parent = codex.start()) {
            parent.turn(parent.thread(workspace), "Start " + child);
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> model.requests(task).size() == 3);
        }

        assertThat(model.requests("Start " + child).getFirst().body().toString())
                .contains("deskhand--lead--reader", "Reads it all.");
        assertThat(model.requests(task).getLast().results().toString()).contains(why);

        assertThat(workspace.resolve("spawned")).doesNotExist();
    }

    @Test
    void theCollaborationRunsAsAGraphWhoseWorkersKeepTheirPolicies() {
        model.on(
                "node_id: lead--careful",
                shell("cd . && touch by-touch"),
                shell(patchAdding("by-patch")),
                shell(patchAdding("docs/allowed")),
                shell("echo drafted"),
                submit("done", "a draft"));
        model.on(
                "node_id: lead--reader",
                shell("cat docs/allowed; echo x > by-reader"),
                shell(patchAdding("by-reader")),
                submit("done", "fine"));

        model.on(
                "Run the team",
                call(
                        "mcp__deskhand.graph_declare",
                        "{declaration: {version: 3, name: 'team', topology: {name: 'collaboration', prompt: 'Write the guide.'}}}"),
                call("mcp__deskhand.graph_wait", "{graph_id: 'team'}"));

        try (RawCodexClient parent = codex.start()) {
            parent.turn(parent.thread(workspace), "Run the team");
        }

        assertThat(model.requests("Run the team").getLast().results().getLast().toString())
                .contains("complete");
        ScriptedModel.Request careful = model.requests("node_id: lead--careful").getLast();
        assertThat(careful.prompt()).contains("Write the guide.", "From parent: draft it");
        assertThat(careful.results().toString()).contains("touch *", "drafted");
        ScriptedModel.Request reader = model.requests("node_id: lead--reader").getLast();
        assertThat(reader.prompt()).contains("revise hands the work to lead--careful: what to mend");
        assertThat(reader.results().getFirst().toString()).contains("patched", "Read-only file system");
        assertThat(Stream.of("by-touch", "by-patch", "by-reader").map(workspace::resolve))
                .noneMatch(Files::exists);
        assertThat(user.run("graphs").output()).contains("team: complete; 2 of 2 nodes settled");
    }

    @Test
    void aGraphIsCancelledFromTheCommandLine() {
        model.on("node_id: slow", model.hang());
        model.on(
                "Run slowly",
                call(
                        "mcp__deskhand.graph_declare",
                        "{declaration: {version: 3, name: 'endless', edges: [], nodes: [{id: 'slow', agent: 'lead--reader', prompt: 'Wait.', outcomes: [{id: 'done'}]}]}}"),
                call("mcp__deskhand.graph_wait", "{graph_id: 'endless'}"));

        try (RawCodexClient parent = codex.start()) {
            parent.begin(parent.thread(workspace), "Run slowly");
            await().atMost(Duration.ofMinutes(2)).until(() -> model.turns("node_id: slow") == 1);
            assertThat(user.run("graphs").output()).contains("endless: executing", "1 running");

            assertThat(user.run("graphs", "--cancel", "endless").output()).startsWith("endless: stopped");

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> model.requests("Run slowly").size() == 3);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !user.run("graphs").output().contains("1 running"));
        }
        assertThat(user.run("graphs", "--cancel", "absent").code()).isNotZero();
    }

    private static String patchAdding(String file) {
        return "apply_patch <<'END'\n*** Begin Patch\n*** Add File: " + file + "\n+patched\n*** End Patch\nEND";
    }
}
