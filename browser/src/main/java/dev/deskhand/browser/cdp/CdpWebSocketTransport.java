package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A WebSocket to a browser that someone else started. */
final class CdpWebSocketTransport implements CdpTransport, WebSocket.Listener {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private StringBuilder partial = new StringBuilder();
    private volatile Consumer<byte[]> receiver = _ -> {};
    private volatile @Nullable WebSocket socket;

    /** Connects to a browser's WebSocket URL, or to the HTTP address that names it. */
    static CdpWebSocketTransport connect(URI address, Deadline deadline) {
        var wire = new CdpWebSocketTransport();
        try {
            URI found = address.getScheme().startsWith("http") ? wire.discover(address, deadline) : address;
            wire.socket = deadline.await(
                    wire.client.newWebSocketBuilder().buildAsync(found, wire), "waiting for the browser to let us in");
            return wire;
        } catch (RuntimeException e) {
            wire.close();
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
    private URI discover(URI address, Deadline deadline) {
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        var request =
                HttpRequest.newBuilder(address.resolve("/json/version" + query)).build();
        String body = deadline.await(
                        client.sendAsync(request, HttpResponse.BodyHandlers.ofString()), "asking the browser")
                .body();
        URI named = URI.create(Json.parse(body).required("webSocketDebuggerUrl").asString());
        return URI.create(address.getScheme().replace("http", "ws") + "://" + address.getRawAuthority()
                + named.getRawPath() + query);
    }

    @Override
    public void start(Consumer<byte[]> messages, Runnable ended) {
        receiver = messages;
        var _ = over.thenRun(ended);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        partial.append(part);
        if (last) {
            receiver.accept(partial.toString().getBytes(UTF_8));
            partial = new StringBuilder();
        }
        from.request(1);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        over.complete(true);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        over.complete(true);
    }

    @Override
    public void send(byte[] message) throws IOException {
        try {
            requireNonNull(socket).sendText(new String(message, UTF_8), true).get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        WebSocket open = socket;
        if (open != null) {
            open.abort();
        }
        client.shutdownNow();
        over.complete(true);
    }
}
