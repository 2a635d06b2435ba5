package dev.deskhand.codex.history;

import static dev.deskhand.testkit.ScriptedModel.say;
import static dev.deskhand.testkit.ScriptedModel.shell;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.host.Judge;
import dev.deskhand.codex.AppServerSchema;
import dev.deskhand.codex.CodexToolsFixture;
import dev.deskhand.codex.judge.CodexJudge;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.testkit.codex.RawCodexClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** Threads that real Codex has recorded in another process. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CodexSessionsIT {
    private static final String ADD =
            "apply_patch <<'P'\n*** Begin Patch\n*** Add File: notes.md\n+```\n+first\n*** End Patch\nP";
    private static final String UPDATE =
            "apply_patch <<'P'\n*** Begin Patch\n*** Update File: notes.md\n@@\n-first\n+second\n*** End Patch\nP";

    private final CodexToolsFixture fixture = new CodexToolsFixture();
    private final ToolClient client = fixture.plain();
    private final RawCodexClient codex = fixture.user.start();
    private final Path elsewhere = fixture.scratch.home();
    private String edited;
    private String firstTurn;
    private String old;
    private String foreign;

    @BeforeAll
    void record() {
        fixture.model.on(
                "Write the notes", shell(ADD), shell("echo kum$(echo quat)"), say("The Überblick is written."));
        fixture.model.on("Revise them", shell(UPDATE), say("Revised."));
        edited = codex.thread(fixture.scratch.workspace());
        firstTurn = codex.turn(edited, "Write the notes | now");
        codex.turn(edited, "Revise them");
        old = codex.request("thread/start", "{cwd: %s, historyMode: 'legacy'}", fixture.scratch.workspace())
                .at("/thread/id")
                .asString();
        codex.turn(old, "An older kind of thread");
        foreign = codex.thread(elsewhere);
        codex.turn(foreign, "An Überblick of another project");
    }

    @AfterAll
    void everyMessageFollowedTheSchema() {
        try (fixture) {
            AppServerSchema.assertFollowed(fixture, "initialized", "thread/read");
        }
    }

    @Test
    void listsTheWorkspacesThreadsInPagesWithoutReadingThem() {
        long reads = fixture.proxy.count("thread/items/list") + fixture.proxy.count("thread/read");
        ToolReply all = client.ok("session_list", "{}");
        assertThat(all.text()).contains(edited, old, "Write the notes \\| now").doesNotContain(foreign);
        assertThat(fixture.proxy.count("thread/items/list") + fixture.proxy.count("thread/read"))
                .isEqualTo(reads);

        assertThat(client.ok("session_list", "{limit: 1}").text()).contains("offset=1");
        assertThat(client.ok("session_list", "{limit: 1, offset: 1}").metadata().at("/sessions/0"))
                .isEqualTo(all.metadata().at("/sessions/1"));
        assertThat(client.ok("session_list", "{project_path: %s}", elsewhere).text())
                .contains(foreign)
                .doesNotContain(edited);
        assertThat(client.ok("session_list", "{to_date: '2020-01-01'}").text()).isEqualTo("No sessions found.");
        assertThat(client.ok(
                                "session_list",
                                "{to_date: %s}",
                                LocalDate.now(ZoneOffset.UTC).toString())
                        .text())
                .contains(edited);
        client.call("session_list", "{from_date: 'last week'}").failedWith("invalid_arguments");
    }

    @Test
    void aThreadOfAnotherFolderOrNoneIsNotFound() {
        for (String id : List.of(foreign, "nonsense", UUID.randomUUID().toString())) {
            for (String tool : List.of("session_read", "session_info", "session_diff")) {
                assertThat(client.call(tool, "{session_id: %s}", id)
                                .failedWith("no_such_session")
                                .text())
                        .contains("Session not found: " + id);
            }
        }
        fixture.as(edited).call("session_fork", "{session_id: %s}", foreign).failedWith("no_such_session");
    }

    @Test
    void searchesMessagesAndToolOutputOnRequest() {
        assertThat(client.ok("session_search", "{query: 'überblick'}").text())
                .contains("The **Überblick** is written.")
                .doesNotContain(foreign);
        assertThat(client.ok("session_search", "{query: 'überblick', case_sensitive: true}")
                        .number("matches"))
                .isZero();
        assertThat(client.ok("session_search", "{query: 'kumquat'}").number("matches"))
                .isZero();
        JsonNode hits = Json.parse(client.ok(
                        "session_search",
                        "{query: 'kumquat', include_tool_output: true, format: 'json', session_id: %s}",
                        edited)
                .text());
        assertThat(hits).hasSize(1);
        assertThat(hits.at("/0/sessionID").asString()).isEqualTo(edited);
        assertThat(hits.at("/0/text").asString()).isEqualTo("kumquat");
        assertThat(client.ok("session_search", "{query: 'older kind'}").text()).contains(old);
    }

    @Test
    void pagesOfMessagesLoseNone() {
        ToolReply whole = client.ok("session_read", "{session_id: %s, include_tool_results: true}", edited);
        assertThat(whole.text())
                .containsSubsequence(
                        "[Message 1] user (20",
                        "[tool: apply_patch]",
                        "[tool: shell]",
                        "[result] kumquat",
                        "[Message 7] assistant",
                        "Revised.");
        var paged = Json.array();
        for (int offset = 0; offset >= 0; ) {
            JsonNode page = client.ok("session_read", "{session_id: %s, limit: 2, offset: %s}", edited, offset)
                    .metadata();
            paged.addAll(page.path("messages").asArray());
            offset = page.path("next_offset").asInt(-1);
        }
        assertThat(paged).hasSize(7).isEqualTo(whole.metadata().path("messages"));
        assertThat(client.ok("session_read", "{session_id: %s, role_filter: 'user'}", edited)
                        .text())
                .contains("[Message 5] user")
                .doesNotContain("assistant");
        assertThat(client.ok("session_read", "{session_id: %s, tool_filter: 'patch'}", edited)
                        .metadata()
                        .path("messages"))
                .hasSize(2);
        assertThat(client.ok("session_read", "{session_id: %s, include_todos: true}", old)
                        .text())
                .contains("An older kind", "Todos: unknown");
    }

    @Test
    void summarisesWithoutGuessingTheStateOfAnotherProcess() {
        assertThat(client.ok("session_info", "{session_id: %s}", edited).text())
                .contains(
                        "Messages: 7",
                        "Status: unknown",
                        "mock/mock-model",
                        "apply_patch 2, shell 1",
                        "1 file(s), +3 -1",
                        "0.177.3");
    }

    @Test
    void showsPatchesThroughATurn() {
        assertThat(client.ok("session_diff", "{session_id: %s}", edited).text())
                .containsSubsequence("notes.md (added)\n````diff\n+```\n+first\n````", "-first\n+second");
        for (String point : List.of(firstTurn, messageId(0))) {
            assertThat(client.ok("session_diff", "{session_id: %s, message_id: %s}", edited, point)
                            .text())
                    .contains("+first")
                    .doesNotContain("second");
        }
        client.call("session_diff", "{session_id: %s, message_id: 'none'}", edited)
                .failedWith("invalid_arguments");
    }

    @Test
    void forksAtTheEndOfATurnWithTheCallersSandbox() {
        ToolReply fork =
                fixture.as(edited).ok("session_fork", "{session_id: %s, message_id: %s}", edited, messageId(3));
        assertThat(fork.string("turn_id")).isEqualTo(firstTurn);
        assertThat(fork.metadata().path("sandbox"))
                .isEqualTo(
                        TestArguments.of(
                                "{type: 'workspaceWrite', writableRoots: [], networkAccess: false, excludeTmpdirEnvVar: true, excludeSlashTmp: true}"));

        codex.request("thread/resume", "{threadId: %s, excludeTurns: true}", fork.string("session_id"));
        codex.turn(fork.string("session_id"), "Go on in the fork");
        assertThat(fixture.model.requests("Go on in the fork").getFirst().body().toString())
                .contains("is written")
                .doesNotContain("Revise them");
        assertThat(client.ok("session_info", "{session_id: %s}", fork.string("session_id"))
                        .text())
                .contains("Parent: " + edited);

        JsonNode readOnly = fixture.user.meta(edited, fixture.proxy.executable());
        readOnly.findValue("entries").asArray().remove(1);
        assertThat(fixture.with(readOnly)
                        .ok("session_fork", "{session_id: %s}", old)
                        .text())
                .contains("read-only, as yours");
    }

    @Test
    void refusesAForkWithoutASandboxOrInsideATurn() {
        long forks = fixture.proxy.count("thread/fork");
        client.call("session_fork", "{session_id: %s}", edited).failedWith("sandbox_failed");
        assertThat(fixture.as(edited)
                        .call("session_fork", "{session_id: %s, message_id: %s}", edited, messageId(1))
                        .text())
                .contains("not the last of its turn", firstTurn);

        fixture.model.on("Think for ever", fixture.model.hang());
        String busy = codex.thread(fixture.scratch.workspace());
        String finished = codex.turn(busy, "Hello");
        codex.begin(busy, "Think for ever");
        patiently().until(() -> fixture.model.turns("Think for ever") == 1);
        assertThat(fixture.as(busy)
                        .call("session_fork", "{session_id: %s}", busy)
                        .text())
                .contains("in progress", finished);
        assertThat(fixture.proxy.count("thread/fork")).isEqualTo(forks);
        fixture.as(busy).ok("session_fork", "{session_id: %s, message_id: %s}", busy, finished);
    }

    @Test
    void theJudgeAnswersFromAThreadThatHasNoShellAndIsNotKept() {
        fixture.model.on("Should it go on", say("{\"advance\": true}"));
        var question = new Judge.Question(
                Caller.of("host", fixture.scratch.workspace(), fixture.environment),
                edited,
                "lead--judge",
                "You judge strictly.",
                "mock/judge-model",
                null,
                "Should it go on?");

        assertThat(new CodexJudge(fixture.scratch.children()).ask(question, Deadline.after(Duration.ofMinutes(1))))
                .isEqualTo("{\"advance\": true}");

        ScriptedModel.Request asked = fixture.model.requests("Should it go on").getFirst();
        assertThat(asked.body().path("model").asString()).isEqualTo("judge-model");
        assertThat(asked.body().toString()).contains("You judge strictly.");
        assertThat(asked.tools()).isSubsetOf("update_plan", "message_user");
        assertThat(client.ok("session_search", "{query: 'Should it go on'}").number("matches"))
                .isZero();
    }

    private String messageId(int index) {
        return client.ok("session_read", "{session_id: %s}", edited)
                .metadata()
                .path("messages")
                .path(index)
                .asString();
    }
}
