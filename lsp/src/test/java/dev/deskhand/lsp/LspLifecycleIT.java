package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.lsp.server.OpenDocuments;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Starting, sharing and ending servers. */
class LspLifecycleIT {
    private static final Duration LONG = Duration.ofMinutes(1);

    @AutoClose
    private final LspTestProject project = new LspTestProject();

    private final ScriptedLanguageServer server = new ScriptedLanguageServer(project);

    @Test
    void listingStartsNothingAndManyFirstCallsStartOneProcess() {
        assertThat(project.ask("servers", "{}")).contains("No server is running", "Detected, not started: x (node)");
        assertThat(server.pids()).isEmpty();

        IntStream.range(0, 8)
                .mapToObj(_ -> project.begin("lsp_hover", ScriptedLanguageServer.AT))
                .toList()
                .forEach(reply -> assertThat(reply.join().text()).isEqualTo("hovered"));

        assertThat(server.pids()).hasSize(1);
        assertThat(server.received("textDocument/didOpen")).hasSize(1);
    }

    @Test
    void callersShareAServerUntilTheLastLeaves() {
        ToolConnection first = hovering("one", project.path(""));
        ToolConnection second = hovering("two", project.path(""));

        first.close();
        ToolClient.of(second).ok("lsp_hover", ScriptedLanguageServer.AT);
        assertThat(server.pids()).hasSize(1);

        second.close();
        await().atMost(LONG)
                .until(() -> !ScriptedLanguageServer.alive(server.pids().getFirst()));
        assertThat(server.received("shutdown")).hasSize(1);
    }

    @Test
    void aCallerThatMovesLeavesItsOldGenerationToFinishItsCall() {
        Path go = project.scratch.root().resolve("go");
        Path elsewhere = ScratchUser.write(project.scratch.root().resolve("other/a.x"), "x")
                .getParent();
        server.on("textDocument/references", "{awaitFile: %s}, {reply: []}", go);
        ToolConnection old = hovering("mover", project.path(""));
        var slow = ToolClient.of(old).begin("lsp_find_references", ScriptedLanguageServer.AT);
        server.awaitReceived("textDocument/references");

        ToolConnection moved = hovering("mover", elsewhere);
        hovering("newcomer", project.path(""));
        assertThat(server.pids()).hasSize(3).allMatch(ScriptedLanguageServer::alive);

        ScratchUser.write(go, "");
        slow.join().succeeded();
        await().atMost(LONG)
                .until(() -> !ScriptedLanguageServer.alive(server.pids().getFirst()));
        old.close();
        ToolClient.of(moved).ok("lsp_hover", ScriptedLanguageServer.AT);
        assertThat(server.pids()).hasSize(3);
    }

    @Test
    void aRestartCancelsTheRequestsThatAreWaiting() {
        server.on("textDocument/hover", "");
        var waiting = project.begin("lsp_hover", ScriptedLanguageServer.AT);
        server.awaitReceived("textDocument/hover");

        project.ok("lsp_restart_server", "{languageId: 'x'}");

        assertThat(waiting.join().failedWith("cancelled").text()).contains("shut down");
    }

    @Test
    void aCancelledCallCancelsItsRequest() {
        server.on("textDocument/hover", "");
        var cancellation = new Cancellation();
        var waiting = project.submit("lsp_hover", TestArguments.of(ScriptedLanguageServer.AT), cancellation);
        server.awaitReceived("textDocument/hover");

        cancellation.cancel();

        waiting.join().failedWith("cancelled");
        server.awaitReceived("$/cancelRequest");
    }

    @Test
    void aServerThatIgnoresShutdownAndSigtermIsKilledBeforeClosingReturns() {
        server.on("initialized", "{outliveSignals: true}").on("shutdown", "");
        project.ok("lsp_hover", ScriptedLanguageServer.AT);

        project.toolbox.close();

        assertThat(server.received("shutdown")).hasSize(1);
        assertThat(server.received("SIGTERM")).isNotEmpty();
        assertThat(server.pids()).noneMatch(ScriptedLanguageServer::alive);
    }

    @Test
    void anExitDuringStartUpIsExplainedAndTriedOnlyThreeTimes() {
        server.on("initialize", "{complain: 'no such toolchain'}, {exit: 7}");

        for (int attempt = 0; attempt < 5; attempt++) {
            assertThat(project.call("lsp_hover", ScriptedLanguageServer.AT)
                            .failedWith("server_failed")
                            .text())
                    .contains(
                            "exited with code 7", "no such toolchain", attempt < 3 ? "start-up" : "lsp_restart_server");
        }
        assertThat(server.pids()).hasSize(3);
        assertThat(project.ask("servers", "{}")).contains("x is failed");

        server.behave("initialize");
        project.ok("lsp_restart_server", "{languageId: 'x'}");
        project.ok("lsp_hover", ScriptedLanguageServer.AT);
    }

    @Test
    void aGoodStartResetsTheCountAndADeadServerStartsAgain() {
        for (int round = 0; round < 2; round++) {
            server.on("initialize", "{exit: 1}");
            project.call("lsp_hover", ScriptedLanguageServer.AT).failedWith("server_failed");
            project.call("lsp_hover", ScriptedLanguageServer.AT).failedWith("server_failed");
            server.behave("initialize").on("textDocument/references", "{complain: 'panic'}, {exit: 3}");
            project.ok("lsp_hover", ScriptedLanguageServer.AT);
            assertThat(project.call("lsp_find_references", ScriptedLanguageServer.AT)
                            .failedWith("server_failed")
                            .text())
                    .contains("exited with code 3", "panic");
            assertThat(project.ask("servers", "{}")).contains("x is dead");
        }
    }

    @Test
    void twoRuntimesNeverShareADataFolderAndLeaveNoneBehind() {
        project.ok("lsp_hover", ScriptedLanguageServer.AT);
        try (var other = new Toolbox(List.of(new LspFamily(project.scratch.children())), List.of())) {
            ToolClient.of(other.connect(Caller.of("second", project.path(""), project.environment())))
                    .ok("lsp_hover", ScriptedLanguageServer.AT);
        }

        List<Path> folders = server.received("start").stream()
                .map(start -> Path.of(start.at("/arguments/0").asString()))
                .toList();
        assertThat(folders.getFirst()).isDirectory();
        assertThat(folders.getLast()).doesNotExist();
    }

    @Test
    void aProjectsServerRunsOnlyOnceTheProjectIsTrusted() {
        project.scratch.configure("");
        project.write(".deskhand/config.json", Json.write(server.settings()));
        project.call("lsp_hover", ScriptedLanguageServer.AT).failedWith("no_language_server");
        assertThat(server.pids()).isEmpty();

        UserFolders homes = new UserFolders(project.environment());
        new WorkspaceTrust(homes).grant(project.path(""), null, new Config(project.path(""), homes).projectRequests());

        hovering("after", project.path(""));
    }

    @Test
    void anUntrustedProjectCanSwitchAServerOffButNotReplaceOne() {
        project.write(".deskhand/config.json", """
                {"lsp": {"servers": {"x": {"command": ["false"]}, "python": {"enabled": false}}}}
                """).write("a.py", "");

        project.ok("lsp_hover", ScriptedLanguageServer.AT);
        project.call("lsp_diagnostics", "{filePath: 'a.py'}").failedWith("no_language_server");
    }

    @Test
    void onlyTheLatestDocumentsStayOpen() {
        for (int n = 0; n < OpenDocuments.MAX_OPEN + 5; n++) {
            project.write("f" + n + ".x", "x").ok("lsp_hover", "{filePath: %s, line: 0, character: 0}", "f" + n + ".x");
        }
        project.ok("lsp_hover", "{filePath: 'f20.x', line: 0, character: 0}");

        assertThat(server.received("textDocument/didClose"))
                .extracting(message -> message.at("/params/textDocument/uri").asString())
                .containsExactlyElementsOf(IntStream.range(0, 5)
                        .mapToObj(n -> project.uri("f" + n + ".x"))
                        .toList());
    }

    private ToolConnection hovering(String id, Path workspace) {
        ToolConnection connection = project.connect(id, workspace);
        ToolClient.of(connection).ok("lsp_hover", ScriptedLanguageServer.AT);
        return connection;
    }
}
