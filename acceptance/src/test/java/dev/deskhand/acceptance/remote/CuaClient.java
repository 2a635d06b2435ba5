package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.TestArguments;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import tools.jackson.databind.JsonNode;

/** Speaks as cua's clients do: one command, one reply. */
final class CuaClient implements WebSocket.Listener, AutoCloseable {
    final CompletableFuture<Integer> closed = new CompletableFuture<>();

    private final HttpClient http = HttpClient.newHttpClient();
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;

    CuaClient(String url) {
        socket = http.newWebSocketBuilder().buildAsync(URI.create(url), this).join();
    }

    static CuaClient admitted(String url) throws InterruptedException {
        var client = new CuaClient(url);
        client.ok("authenticate", "{api_key: '" + ExecutorProcess.TOKEN + "', container_name: 'any'}");
        return client;
    }

    JsonNode raw(String message) throws InterruptedException {
        socket.sendText(message, true).join();
        return Json.parse(replies.take());
    }

    JsonNode ask(String command, String params) throws InterruptedException {
        return raw(Json.write(Map.of("command", command, "params", TestArguments.of(params))));
    }

    JsonNode ok(String command, String params) throws InterruptedException {
        JsonNode reply = ask(command, params);
        assertThat(reply.path("success").asBoolean()).as(reply.toString()).isTrue();
        return reply;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
        partial.append(data);
        if (last) {
            replies.add(partial.toString());
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(status);
        return null;
    }

    /** As a crash would, with no goodbye. */
    @Override
    public void close() {
        socket.abort();
        http.shutdownNow();
    }
}
