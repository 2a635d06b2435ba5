package dev.deskhand.acceptance.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.codex.CodexUser;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who an MCP client is: its workspace, its threads, and its line to the runtime. */
class McpCallerIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @ParameterizedTest
    @ValueSource(strings = {"", "--shared"})
    void theClientsRootIsTheWorkspaceAndItsGatesHold(String flag) {
        ScratchUser.write(scratch.workspace().resolve(".deskhand/config.json"), "{\"computerUse\": false}");
        try (var _ = new SharedRuntimeUser(scratch, scratch.environment());
                McpProcess server = startedAtHome(flag)) {
            server.request(
                    "initialize", TestArguments.of("{protocolVersion: '2025-06-18', capabilities: {roots: {}}}"));
            var listed = server.exchange("tools/list", Json.object());
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> server.otherLines().toString().contains("roots/list"));

            server.send(Json.write(TestArguments.of(
                    "{jsonrpc: '2.0', id: %s, result: {roots: [{uri: %s}, {uri: %s}]}}",
                    Json.parse(server.otherLines().getFirst()).path("id"),
                    scratch.home().toUri().toString(),
                    scratch.workspace().toUri().toString())));

            assertThat(new String(listed.join(), UTF_8)).contains("lsp_hover").doesNotContain("\"computer_click\"");
        }
    }

    @Test
    void withNoRootHomeIsStillNoWorkspace() {
        try (McpProcess server = startedAtHome("")) {
            server.initialize();

            assertThat(server.call("lsp_hover", "{filePath: 'absent.ts', line: 0, character: 0}")
                            .text())
                    .contains(new UserFolders(scratch.environment())
                            .data()
                            .resolve("workspace")
                            .toString());
        }
    }

    @Test
    void threadsOnOneConnectionHaveTheirOwnSessions() {
        try (var server = McpProcess.deskhand(scratch, scratch.environment())) {
            ToolClient first = CodexUser.calling(server, TestArguments.of("{threadId: 'a'}"));
            ToolClient second = CodexUser.calling(server, TestArguments.of("{threadId: 'b'}"));
            String sandbox = first.ok("computer_start", "{image: 'desktop'}").string("session_id");

            assertThat(second.ok("computer_sessions", "{}").text()).doesNotContain(sandbox);
            assertThat(first.ok("computer_sessions", "{}").text()).contains(sandbox);
        }
    }

    @Test
    @Tag("heavy")
    void aFrozenRuntimeFailsTheCall() {
        try (var user = new SharedRuntimeUser(scratch, scratch.environment());
                var server = McpProcess.deskhand(scratch, scratch.environment(), "--shared")) {
            String pid = "" + user.runtime().pid();
            scratch.run(scratch.environment(), "sh", "-c", "kill -STOP " + pid);
            try {
                server.call("computer_sessions", "{}").failedWith("effect_unknown");
            } finally {
                scratch.run(scratch.environment(), "sh", "-c", "kill -CONT " + pid);
            }
            server.ok("computer_sessions", "{}");
        }
    }

    private McpProcess startedAtHome(String flag) {
        return new McpProcess(scratch.start(
                scratch.environment(),
                "sh",
                "-c",
                "cd && exec \"$0\" mcp $1",
                SourceTree.launcher().toString(),
                flag));
    }
}
