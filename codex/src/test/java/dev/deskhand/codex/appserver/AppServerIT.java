package dev.deskhand.codex.appserver;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Faults that real Codex does not make on demand, from a shell script in its place. */
class AppServerIT {
    private static final String GREETING = "read -r line; echo '{\"id\":1,\"result\":{}}'; read -r line\n";

    private final ScratchUser scratch = new ScratchUser();
    private final Deadline deadline = Deadline.after(Duration.ofSeconds(30));

    @AfterEach
    void end() {
        scratch.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            echo not json                                   ; not a message of its protocol
            echo '[1]'                                      ; not a JSON object
            head -c 70000000 /dev/zero | tr '\\0' x && echo ; longer than
            echo broken >&2 && exit 3                       ; ended with code 3 (broken)
            """)
    void aFatalFaultRejectsEveryCallAndEndsTheTree(String fault, String message) throws IOException {
        AppServer server = start(
                "sleep 600 >/dev/null 2>&1 & echo $! > helper\n" + GREETING + "read -r line\n" + fault + "\nsleep 600");
        var lost = new CompletableFuture<Failure>();
        server.listen("t", listener(lost));

        assertThatThrownBy(() -> server.call("thread/list", Json.object(), deadline))
                .hasMessageStartingWith("codex_failed")
                .hasMessageContaining(message);

        assertThatThrownBy(() -> server.call("thread/list", Json.object(), deadline))
                .hasMessageContaining(message);
        assertThat(deadline.await(lost, "waiting").reason()).contains(message);
        long helper = Long.parseLong(
                Files.readString(scratch.workspace().resolve("helper")).strip());
        patiently().until(() -> !ProcessLiveness.runs(helper));
    }

    @Test
    void aServerThatReadsNothingCostsACallOnlyItsDeadline() {
        AppServer server = start(GREETING + "sleep 600");
        ObjectNode large = Json.object().put("text", "x".repeat(1 << 20));

        assertThatThrownBy(() -> server.call("turn/start", large, Deadline.after(Duration.ofMillis(200))))
                .hasMessageStartingWith("timeout");
    }

    @ParameterizedTest
    @ValueSource(strings = {"item/commandExecution/requestApproval", "item/tool/requestUserInput"})
    void aRequestThatNoListenerTakesIsRefused(String method) {
        AppServer server = start(GREETING + """
                read -r line
                echo '{"id":0,"method":"%s","params":{"threadId":"t"}}'
                read -r answer
                echo "{\\"id\\":2,\\"result\\":$answer}"
                read -r line
                """.formatted(method));
        server.listen("t", listener(new CompletableFuture<>()));

        JsonNode answer = server.call("echo", Json.object(), deadline);

        assertThat(answer.path("id").asInt(-1)).isZero();
        assertThat(answer.at("/error/code").asInt()).isEqualTo(-32601);
    }

    @Test
    void aCursorThatComesAgainEndsAListing() {
        ThreadRequests requests = answering(
                "{result: {data: [{id: 'a'}], nextCursor: 'same'}}",
                "{result: {data: [{id: 'b'}], nextCursor: 'same'}}");

        assertThatThrownBy(() -> requests.startedIn(Set.of("/"), 1).toList()).hasMessageContaining("repeated cursor");
    }

    @Test
    void aThreadIsUnknownByTheErrorsCodeWhateverItsWords() {
        ThreadRequests requests = answering(
                "{error: {code: -32600, message: 'reworded'}}",
                "{error: {code: -32603, message: 'database not found'}}");

        assertThat(requests.read("a")).isEmpty();
        assertThatThrownBy(() -> requests.read("a")).hasMessageStartingWith("codex_refused");
    }

    @Test
    void whatANewerCodexAddsIsPassedOverButAnotherShapeIsAnError() {
        ThreadRequests requests = answering(
                "{result: {thread: {id: 'a', createdAt: 1, updatedAt: 2, name: null, mood: 3}}}",
                """
        {result: {thread: {createdAt: 1, updatedAt: 2, turns: [{id: 't', status: 'paused', items: [
          {type: 'hologram', id: 'h', text: {}}, {type: 'mcpToolCall', id: 'm', result: {content: [{type: 'image'}]}}]}]}}}
        """,
                "{result: {thread: {id: 'a', createdAt: 'today'}}}");

        CodexThread thread = requests.read("a").orElseThrow();
        assertThat(thread.title()).isEqualTo("(untitled)");
        assertThat(requests.items(thread).map(ThreadItem.Entry::item))
                .hasExactlyElementsOfTypes(ThreadItem.Other.class, ThreadItem.McpCall.class);
        assertThatThrownBy(() -> requests.read("a")).hasMessageStartingWith("protocol_error");
    }

    private ThreadRequests answering(String... replies) {
        var script = new StringBuilder(GREETING);
        for (int i = 0; i < replies.length; i++) {
            script.append("read -r line; echo '%s'\n"
                    .formatted(TestArguments.of(replies[i]).asObject().put("id", i + 2)));
        }
        return new ThreadRequests(start(script + "read -r line"), deadline);
    }

    private AppServer start(String script) {
        Path file = ScratchUser.write(scratch.root().resolve("codex"), "#!/bin/sh\n" + script);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return AppServer.start(
                new CodexInstallation(file, scratch.environment()), scratch.workspace(), scratch.children(), deadline);
    }

    private static ThreadListener listener(CompletableFuture<Failure> lost) {
        return event -> lost.complete(((ThreadListener.Lost) event).why());
    }
}
