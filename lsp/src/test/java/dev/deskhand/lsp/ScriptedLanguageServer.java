package dev.deskhand.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A faulty server for files that end in {@code .x}; the steps are those of {@code scripted-server.mjs}. */
final class ScriptedLanguageServer {
    static final String AT = "{filePath: 'a.x', line: 0, character: 0}";
    static final String FIRST_WORD = "{start: {line: 0, character: 0}, end: {line: 0, character: 3}}";

    private final Path script;
    private final Path log;
    private final ObjectNode content = (ObjectNode) TestArguments.of("""
            {capabilities: {hoverProvider: true, referencesProvider: true, renameProvider: true,
                            workspaceSymbolProvider: true, codeActionProvider: {resolveProvider: true},
                            executeCommandProvider: {commands: ['fix']}},
             on: {}}
            """);

    ScriptedLanguageServer(LspTestProject project) {
        script = project.scratch.root().resolve("script.json");
        log = ScratchUser.write(project.scratch.root().resolve("log"), "");
        project.scratch.configure(Json.write(settings()));
        project.write("a.x", "one two\n");
        on("textDocument/hover", "{reply: {contents: 'hovered'}}");
    }

    JsonNode settings() {
        return TestArguments.of(
                "{lsp: {servers: {x: {command: ['node', %s, %s, %s, '{data}'], extensions: ['.X'], settings: {x: {size: 7}}}}}}",
                SourceTree.root().resolve("lsp/src/test/resources/scripted-server.mjs"), script, log);
    }

    /** Sets what the server does on a message. No steps means that it never answers. */
    ScriptedLanguageServer on(String method, String steps, Object... values) {
        content.withObjectProperty("on").set(method, TestArguments.of("[" + steps + "]", values));
        return save();
    }

    ScriptedLanguageServer behave(String method) {
        content.withObjectProperty("on").remove(method);
        return save();
    }

    ScriptedLanguageServer offering(String capabilities) {
        content.withObjectProperty("capabilities").setAll((ObjectNode) TestArguments.of(capabilities));
        return save();
    }

    List<JsonNode> received(String method) {
        return logged("method", method);
    }

    /** Our answer to the server's own request. */
    JsonNode answerTo(String method) {
        await().atMost(Duration.ofMinutes(1)).until(() -> !logged("id", method).isEmpty());
        return logged("id", method).getLast();
    }

    void awaitReceived(String method) {
        await().atMost(Duration.ofMinutes(1)).until(() -> !received(method).isEmpty());
    }

    /** The process ids of every start so far. */
    List<Long> pids() {
        return received("start").stream()
                .map(start -> start.path("pid").asLong())
                .toList();
    }

    static boolean alive(long pid) {
        return ProcessHandle.of(pid).filter(ProcessHandle::isAlive).isPresent();
    }

    private List<JsonNode> logged(String key, String value) {
        try {
            String text = Files.readString(log);
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(Json::parse)
                    .filter(entry -> entry.path(key).asString("").equals(value))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ScriptedLanguageServer save() {
        try {
            PrivateFiles.replace(script, Json.write(content).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }
}
