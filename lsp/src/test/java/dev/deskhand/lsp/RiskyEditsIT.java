package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Edits that a server should not send, or that the disk overtakes. */
class RiskyEditsIT {
    private static final String EDIT = "{textDocument: {uri: %s, version: null}, edits: [{range: "
            + ScriptedLanguageServer.FIRST_WORD + ", newText: %s}]}";
    private static final String RENAME = "{filePath: 'a.x', symbol: 'one', newName: 'uno', apply: true}";
    private static final String EXECUTE = "{filePath: 'a.x', startLine: 0, title: 'mend'}";

    @AutoClose
    private final LspTestProject project = new LspTestProject();

    private final ScriptedLanguageServer server = new ScriptedLanguageServer(project)
            .on("textDocument/didOpen", "{publish: {diagnostics: []}}")
            .on("textDocument/didChange", "{publish: {diagnostics: []}}");

    @Test
    void documentChangesApplyInOrderUnlessOneLeavesTheWorkspace() {
        Path outside = ScratchUser.write(project.scratch.home().resolve("far.x"), "one far\n");
        var changes = new ArrayList<>(List.of(
                edit("a.x", "uno"),
                TestArguments.of(
                        "{kind: 'rename', oldUri: %s, newUri: %s}", project.uri("a.x"), project.uri("sub/b.x")),
                edit("sub/b.x", "UNO"),
                TestArguments.of(EDIT, FileUri.of(outside), "uno")));
        server.on("textDocument/rename", "{reply: {documentChanges: %s}}", changes);

        project.call("lsp_rename", RENAME).failedWith("policy_denied");
        assertThat(project.path("").toFile().list()).containsExactly("a.x");
        assertThat(project.read("a.x")).isEqualTo("one two\n");
        assertThat(outside).hasContent("one far");

        changes.removeLast();
        server.on("textDocument/rename", "{reply: {documentChanges: %s}}", changes);
        assertThat(project.ask("rename", RENAME.replace("true", "false")))
                .contains("rename a.x → sub/b.x", "\"uno\" → \"UNO\"");
        project.ask("rename", RENAME);
        assertThat(project.read("sub/b.x")).isEqualTo("UNO two\n");
        assertThat(project.path("a.x")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.x", "b.x", "unrelated/.cache/c.x"})
    void aFileThatChangesWhileTheServerWorksStopsTheWholeEdit(String changed) {
        List<String> files = List.of("a.x", "b.x", "unrelated/.cache/c.x");
        files.forEach(file -> project.write(file, "one two\n"));
        server.on(
                "textDocument/rename",
                "{write: {path: %s, text: 'new one\\n'}}, {reply: {documentChanges: %s}}",
                project.path(changed),
                files.stream().map(file -> edit(file, "uno")).toList());

        project.call("lsp_rename", RENAME).failedWith("file_changed");

        files.forEach(
                file -> assertThat(project.read(file)).isEqualTo(file.equals(changed) ? "new one\n" : "one two\n"));
    }

    @Test
    void anActionIsResolvedWrittenAndThenItsCommandMayEdit() {
        project.write("b.x", "one more\n");
        server.on("textDocument/codeAction", "{reply: [{title: 'Mend all'}, {title: 'Mend', data: 5}]}")
                .on(
                        "codeAction/resolve",
                        "{reply: {title: 'Mend', edit: {documentChanges: [%s]}, command: {title: '', command: 'fix'}}}",
                        edit("a.x", "1"))
                .on(
                        "workspace/executeCommand",
                        "{ask: {method: 'workspace/applyEdit', params: {edit: {documentChanges: [%s]}}}}, {reply: null}",
                        edit("b.x", "2"));

        assertThat(project.ask("execute_code_action", EXECUTE)).contains("wrote 2 edits in 2 files");

        assertThat(server.received("codeAction/resolve")
                        .getFirst()
                        .at("/params/data")
                        .asInt())
                .isEqualTo(5);
        assertThat(server.answerTo("workspace/applyEdit").at("/result/applied").asBoolean())
                .isTrue();
        assertThat(project.read("a.x") + project.read("b.x")).isEqualTo("1 two\n2 more\n");
    }

    @Test
    void aRefusedEditIsAnErrorAlthoughTheCommandClaimsSuccess() {
        server.on("textDocument/codeAction", "{reply: [{title: 'Mend', command: 'fix'}]}")
                .on(
                        "workspace/executeCommand",
                        "{ask: {method: 'workspace/applyEdit', params: {edit: {documentChanges: [{kind: 'create', uri: %s}]}}}}, {reply: null}",
                        FileUri.of(project.scratch.home().resolve("planted")));

        project.call("lsp_execute_code_action", EXECUTE).failedWith("policy_denied");

        assertThat(server.answerTo("workspace/applyEdit").at("/result/applied").asBoolean())
                .isFalse();
        assertThat(project.scratch.home().resolve("planted")).doesNotExist();
    }

    @Test
    void aCrashAfterTheEditNamesWhatWasWritten() {
        server.on(
                        "textDocument/codeAction",
                        "{reply: [{title: 'Mend', edit: {documentChanges: [%s]}, command: {title: '', command: 'fix'}}]}",
                        edit("a.x", "1"))
                .on("workspace/executeCommand", "{exit: 9}");

        assertThat(project.call("lsp_execute_code_action", EXECUTE)
                        .failedWith("effect_unknown")
                        .text())
                .contains(project.path("a.x").toString(), "code 9");
    }

    @Test
    void aMoveThatNothingCanMendIsRefusedWhileCodeNamesTheFile() {
        project.write("b.x", "load a\n").write("lone.x", "");

        assertThat(project.call("lsp_move_file", "{filePath: 'a.x', newPath: 'c.x'}")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("b.x L0: load a");
        assertThat(project.path("a.x")).exists();

        project.ask("move_file", "{filePath: 'lone.x', newPath: 'sub/'}");
        assertThat(project.path("sub/lone.x")).exists();
    }

    private JsonNode edit(String file, String text) {
        return TestArguments.of(EDIT, project.uri(file), text);
    }
}
