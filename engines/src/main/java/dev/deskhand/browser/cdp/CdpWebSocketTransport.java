package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.Consumer;

/** A WebSocket to a browser that someone else started. */
record CdpWebSocketTransport(WebSocketClient socket) implements CdpTransport {
    /** The most that Chromium sends. An answer that is too large to parse then fails alone, and the browser is kept. */
    private static final int MAX_MESSAGE_BYTES = 256 << 20;

    /** Connects to a browser's WebSocket URL, or to the HTTP address that names it. */
    static CdpWebSocketTransport connect(URI address, Deadline deadline) {
        try {
            URI found = address.getScheme().startsWith("http") ? discover(address, deadline) : address;
            return new CdpWebSocketTransport(WebSocketClient.connect(found, null, MAX_MESSAGE_BYTES, deadline));
        } catch (IOException | RuntimeException e) {
            if (e instanceof Failure failure && failure.code() == Code.CANCELLED) {
                throw failure;
            }
            String port = address.getPort() < 0 ? "" : ":" + address.getPort();
            throw BrowserFailures.launch(
                    "no browser accepts DevTools connections at " + address.getHost() + port,
                    "start it with --remote-debugging-port, or allow it at chrome://inspect/#remote-debugging");
        }
    }

    /** Only the path is taken from the answer, which must not send us to another host. */
    private static URI discover(URI address, Deadline deadline) {
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        var request =
                HttpRequest.newBuilder(address.resolve("/json/version" + query)).build();
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            var answer = deadline.await(
                    client.sendAsync(request, HttpResponse.BodyHandlers.ofString()), "asking the browser");
            URI named = URI.create(
                    Json.parse(answer.body()).required("webSocketDebuggerUrl").asString());
            return URI.create(address.getScheme().replace("http", "ws") + "://" + address.getRawAuthority()
                    + named.getRawPath() + query);
        } finally {
            client.shutdownNow();
        }
    }

    @Override
    public void start(Consumer<byte[]> receiver, Runnable ended) {
        socket.listen((message, _) -> receiver.accept(message));
        var _ = socket.closed().thenRun(ended);
    }

    @Override
    public void send(String message) {
        socket.send(message);
    }

    @Override
    public void close() {
        socket.close();
    }
}
