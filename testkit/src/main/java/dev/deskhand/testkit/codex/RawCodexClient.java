package dev.deskhand.testkit.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.TestArguments;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A bare client of {@code codex app-server}, for one thread of a test. It shares no code with the product's. */
public final class RawCodexClient implements AutoCloseable {
    private final ChildProcess child;
    private final BufferedReader output;
    private final Map<String, JsonNode> endedTurns = new HashMap<>();
    private long lastId;

    RawCodexClient(ChildProcess child) {
        this.child = child;
        output = new BufferedReader(new InputStreamReader(child.output(), UTF_8));
        request("initialize", "{clientInfo: {name: 'test', version: '1'}, capabilities: {experimentalApi: true}}");
        send(Json.object().put("method", "initialized"));
    }

    /** The result of a request that must succeed. The parameters are as in {@link TestArguments#of}. */
    public JsonNode request(String method, String params, Object... values) {
        long id = ++lastId;
        send(Json.object().put("id", id).put("method", method).set("params", TestArguments.of(params, values)));
        JsonNode message;
        do {
            message = receive();
        } while (message.has("method") || message.path("id").asLong() != id);
        assertThat(message.get("error")).as(method).isNull();
        return message.path("result");
    }

    /** Trusts the hooks, as the user would in Codex's own dialogue. */
    public void trustHooks(Path folder) {
        ObjectNode state = Json.object();
        request("hooks/list", "{cwds: [%s]}", folder.toString())
                .findParents("currentHash")
                .forEach(hook ->
                        state.putObject(hook.path("key").asString()).set("trusted_hash", hook.path("currentHash")));
        request("config/batchWrite", "{edits: [{keyPath: 'hooks.state', value: %s, mergeStrategy: 'upsert'}]}", state);
    }

    /** Starts a thread that may write in its folder, and returns its id. */
    public String thread(Path folder) {
        return request("thread/start", "{cwd: %s, sandbox: 'workspace-write', approvalPolicy: 'never'}", folder)
                .at("/thread/id")
                .asString();
    }

    /** Starts a turn, and returns its id. */
    public String begin(String thread, String text) {
        return request("turn/start", "{threadId: %s, input: [{type: 'text', text: %s}]}", thread, text)
                .at("/turn/id")
                .asString();
    }

    /** Runs a turn to its end, and returns its id. */
    public String turn(String thread, String text) {
        String id = begin(thread, text);
        while (!endedTurns.containsKey(id)) {
            receive();
        }
        JsonNode turn = endedTurns.remove(id);
        assertThat(turn.path("status").asString()).as(turn.toString()).isEqualTo("completed");
        return id;
    }

    @Override
    public void close() {
        child.close();
    }

    private JsonNode receive() {
        try {
            String line = output.readLine();
            assertThat(line).as(() -> child.lastErrors(10)).isNotNull();
            JsonNode message = Json.parse(line);
            if (message.path("method").asString("").equals("turn/completed")) {
                endedTurns.put(message.at("/params/turn/id").asString(), message.at("/params/turn"));
            }
            return message;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void send(JsonNode message) {
        try {
            child.input().write((Json.write(message) + "\n").getBytes(UTF_8));
            child.input().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
