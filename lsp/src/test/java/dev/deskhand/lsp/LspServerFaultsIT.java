package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Servers that hang, stay silent or talk nonsense. */
class LspServerFaultsIT {
    private static final Duration BRIEF = Duration.ofMillis(300);
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final String PROBLEM = "[{range: " + ScriptedLanguageServer.FIRST_WORD
            + ", message: 'bad', severity: 1, code: 'E1', data: {id: 7}}]";
    private static final String INDEXING =
            "{notify: {method: '$/progress', params: {token: 1, value: {kind: 'begin', title: 'Indexing'}}}}";

    @AutoClose
    private LspTestProject project;

    private ScriptedLanguageServer start(LspTimeouts timeouts) {
        project = new LspTestProject(timeouts);
        return new ScriptedLanguageServer(project);
    }

    @Test
    void everyRequestOfTheServerGetsAValidReply() {
        ScriptedLanguageServer server = start(LspTestProject.GENEROUS).on("textDocument/hover", """
                {ask: {method: 'client/registerCapability', params: {registrations: [{id: 'a', method: 'b'}]}}},
                {ask: {method: 'workspace/configuration', params: {items: [{section: 'x.size'}, {section: 'other'}]}}},
                {ask: {method: 'window/workDoneProgress/create', params: {token: 't'}}},
                {ask: {method: 'workspace/workspaceFolders'}},
                {ask: {method: 'workspace/applyEdit', params: {edit: {changes: {}}}}},
                {ask: {method: 'made/up'}},
                {reply: {contents: 'done'}}
                """);

        assertThat(project.ask("hover", ScriptedLanguageServer.AT)).isEqualTo("done");

        assertThat(server.answerTo("client/registerCapability").path("result").isNull())
                .isTrue();
        assertThat(server.answerTo("window/workDoneProgress/create")
                        .path("result")
                        .isNull())
                .isTrue();
        assertThat(server.answerTo("workspace/configuration").path("result")).hasToString("[7,null]");
        assertThat(server.answerTo("workspace/workspaceFolders")
                        .at("/result/0/uri")
                        .asString())
                .isEqualTo(project.uri(""));
        assertThat(server.answerTo("workspace/applyEdit").at("/result/applied")).hasToString("false");
        assertThat(server.answerTo("made/up").at("/error/code").asInt()).isEqualTo(-32601);
    }

    @Test
    void aServerThatStopsReadingOnlyMakesTheCallTimeOut() {
        start(new LspTimeouts(Duration.ofSeconds(8), BRIEF, BRIEF)).on("initialized", "{stopReading: true}");
        project.ok("lsp_restart_server", "{languageId: 'x'}");
        project.write("a.x", "more than a pipe holds\n".repeat(100_000));

        assertThat(project.call("lsp_hover", ScriptedLanguageServer.AT)
                        .failedWith("timeout")
                        .text())
                .contains("hover request");
    }

    @Test
    void aServerThatNeverInitialisesIsGoneWhenTheCallFails() {
        ScriptedLanguageServer server =
                start(new LspTimeouts(Duration.ofSeconds(1), LONG, BRIEF)).on("initialize", "");

        assertThat(project.call("lsp_hover", ScriptedLanguageServer.AT)
                        .failedWith("server_failed")
                        .text())
                .contains("initialize");
        assertThat(server.pids()).noneMatch(ScriptedLanguageServer::alive);
    }

    @Test
    void garbageIsAnErrorAndNeverAnEmptyAnswer() {
        ScriptedLanguageServer server = start(LspTestProject.GENEROUS);
        for (String garbage : List.of(
                "{reply: 'words'}",
                "{reply: [{uri: 5}]}",
                "{frame: '{]'}",
                "{raw: 'Content-Length: 2000000000\\r\\n\\r\\n'}")) {
            server.on("textDocument/references", garbage);
            project.call("lsp_find_references", ScriptedLanguageServer.AT).failedWith("protocol_error");
        }
        server.on("textDocument/hover", "{raw: 'A banner\\n\\n'}, {reply: {contents: 'still here'}}");
        assertThat(project.ask("hover", ScriptedLanguageServer.AT)).isEqualTo("still here");
    }

    @Test
    void aRefusalCarriesTheServersWordsAndAskAgainIsObeyed() {
        ScriptedLanguageServer server =
                start(LspTestProject.GENEROUS).on("textDocument/hover", "{fail: {code: -32803, message: 'Not here.'}}");
        assertThat(project.call("lsp_hover", ScriptedLanguageServer.AT)
                        .failedWith("server_refused")
                        .text())
                .contains("Not here;");

        server.on("textDocument/hover", "{fail: {code: -32801, message: 'modified'}}");
        var reply = project.begin("lsp_hover", ScriptedLanguageServer.AT);
        await().atMost(LONG).until(() -> server.received("textDocument/hover").size() > 2);
        server.on("textDocument/hover", "{reply: {contents: 'at last'}}");
        assertThat(reply.join().text()).isEqualTo("at last");
    }

    @Test
    void aServerThatInsistsOnAnotherPositionEncodingIsNotUsed() {
        start(LspTestProject.GENEROUS).offering("{positionEncoding: 'utf-8'}");

        assertThat(project.call("lsp_hover", ScriptedLanguageServer.AT)
                        .failedWith("server_failed")
                        .text())
                .contains("utf-8");
    }

    @Test
    void silenceIsUnavailableUntilAPublicationComes() {
        ScriptedLanguageServer server = start(new LspTimeouts(LONG, LONG, BRIEF));
        server.on("textDocument/didOpen", "{publish: {diagnostics: [], versionsBehind: 1}}");
        assertThat(diagnostics().failedWith("diagnostics_unavailable").text()).contains("timeout_ms");
        project.call("lsp_diagnostics", "{}").failedWith("diagnostics_unavailable");
        server.on(
                "textDocument/hover",
                "{notify: {method: 'textDocument/publishDiagnostics', params: {uri: %s, diagnostics: " + PROBLEM
                        + "}}}, {reply: null}",
                project.uri("a.x"));
        project.ok("lsp_hover", ScriptedLanguageServer.AT);
        assertThat(diagnostics().succeeded().text()).contains("| Error | bad |");
    }

    @Test
    void aRetryGoesOnWaitingForTheFirstPull() {
        ScriptedLanguageServer server =
                start(new LspTimeouts(LONG, LONG, BRIEF)).offering("{diagnosticProvider: {}}");
        Path go = project.scratch.root().resolve("go");
        server.on("textDocument/diagnostic", "{awaitFile: %s}, {reply: {kind: 'full', items: " + PROBLEM + "}}", go);
        diagnostics().failedWith("diagnostics_unavailable");
        diagnostics().failedWith("diagnostics_unavailable");

        ScratchUser.write(go, "");

        await().atMost(LONG).until(() -> diagnostics().text().contains("| bad |"));
        assertThat(server.received("textDocument/diagnostic")).hasSize(1);
    }

    @Test
    void aLanguageWithNoServerIsUnavailableAndNotClean() {
        start(LspTestProject.GENEROUS);
        project.scratch.configure("lsp: {servers: {ruby: {command: [no-such-server]}}}");
        project.write("a.txt", "").write("a.rb", "");

        assertThat(project.call("lsp_diagnostics", "{filePath: 'a.txt'}")
                        .failedWith("no_language_server")
                        .text())
                .contains("unavailable", ".txt");
        assertThat(project.call("lsp_diagnostics", "{filePath: 'a.rb'}")
                        .failedWith("no_language_server")
                        .text())
                .contains("unavailable", "no-such-server");
        project.call("lsp_diagnostics", "{}").failedWith("diagnostics_unavailable");
        project.call("lsp_workspace_symbols", "{query: 'a'}").failedWith("no_language_server");
    }

    @Test
    void diagnosticsAttachHoweverTheServerSpellsTheUri() {
        start(LspTestProject.GENEROUS)
                .on(
                        "textDocument/didOpen",
                        "{publish: {uri: %s, diagnostics: " + PROBLEM + "}}",
                        "FILE://localhost" + project.path("") + "/%61 é%25%c3%a9.x");
        project.write("a é%é.x", "one");

        assertThat(project.ask("diagnostics", "{filePath: 'a é%é.x'}")).contains("| bad |");
    }

    @Test
    void quickFixesGetWholeDiagnosticsOrAreMarkedAsLackingThem() {
        ScriptedLanguageServer server = start(new LspTimeouts(LONG, LONG, Duration.ofSeconds(5)));
        assertThat(project.ok("lsp_code_actions", "{filePath: 'a.x', startLine: 0}")
                        .text())
                .startsWith("Incomplete:")
                .contains("[cut: diagnostics are unavailable");

        server.on("textDocument/didChange", "{publish: {diagnostics: " + PROBLEM + "}}");
        project.write("a.x", "new text\n").ask("code_actions", "{filePath: 'a.x', startLine: 0}");

        List<JsonNode> requests = server.received("textDocument/codeAction");
        assertThat(requests.getFirst().at("/params/context/diagnostics")).hasToString("[]");
        assertThat(requests.getLast().at("/params/context/diagnostics")).isEqualTo(TestArguments.of(PROBLEM));
    }

    @Test
    void referencesWaitForIndexingToEnd() {
        ScriptedLanguageServer server = start(LspTestProject.GENEROUS);
        Path go = project.scratch.root().resolve("go");
        server.on("textDocument/hover", INDEXING + """
                , {reply: null}, {awaitFile: %s},
                {notify: {method: '$/progress', params: {token: 1, value: {kind: 'end'}}}}
                """, go);
        project.ok("lsp_hover", ScriptedLanguageServer.AT);

        var references = project.begin("lsp_find_references", ScriptedLanguageServer.AT);
        await().during(Duration.ofMillis(1500))
                .atMost(LONG)
                .until(() -> server.received("textDocument/references").isEmpty());
        ScratchUser.write(go, "");

        assertThat(references.join().text()).isEqualTo("No references found.");
    }

    @Test
    void anIndexThatNeverEndsMarksTheAnswerAndStopsARename() {
        start(new LspTimeouts(LONG, BRIEF, BRIEF)).on("textDocument/hover", INDEXING + ", {reply: null}");
        project.ok("lsp_hover", ScriptedLanguageServer.AT);

        ToolReply references = project.ok("lsp_find_references", ScriptedLanguageServer.AT);

        assertThat(references.text()).startsWith("Incomplete:").contains("[cut: the x server is still busy (Indexing)");
        assertThat(references.string("incomplete")).isEqualTo("true");
        project.call("lsp_rename", "{filePath: 'a.x', symbol: 'one', newName: 'b', apply: true}")
                .failedWith("index_incomplete");
    }

    private ToolReply diagnostics() {
        return project.call("lsp_diagnostics", "{filePath: 'a.x'}");
    }
}
