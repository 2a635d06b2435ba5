package dev.deskhand.codex.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.codex.appserver.JsonLinesProcess;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The loopback WebSocket by which an app-server reaches its {@link SandboxedExecServer}. It admits one connection,
 * with a random token. It is public only because Jetty calls it by reflection.
 */
public final class ExecServerSocket implements Session.Listener.AutoDemanding, AutoCloseable {
    final String token = UUID.randomUUID().toString();
    private final AtomicBoolean taken = new AtomicBoolean();
    private final Server server;
    private final ServerConnector connector;
    private final Consumer<ObjectNode> receiver;
    private final Consumer<String> lost;
    private volatile @Nullable Session session;

    ExecServerSocket(Consumer<ObjectNode> receiver, Consumer<String> lost) {
        this.receiver = receiver;
        this.lost = lost;
        var threads = new QueuedThreadPool(6, 1);
        threads.setName("codex-executor");
        threads.setDaemon(true);
        threads.setReservedThreads(0);
        server = new Server(threads);
        connector = new ServerConnector(server, 0, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(WebSocketUpgradeHandler.from(server, container -> {
            container.setIdleTimeout(Duration.ZERO);
            container.setMaxTextMessageSize(JsonLinesProcess.MAX_MESSAGE_BYTES);
            container.addMapping("/*", (request, response, callback) -> {
                if (admits(request.getHeaders().get("Authorization"))) {
                    return this;
                }
                Response.writeError(request, response, callback, 401);
                return null;
            });
        }));
    }

    /** Starts listening, and returns the URL. */
    String open() {
        try {
            server.start();
        } catch (Exception e) {
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "cannot listen on loopback: " + e.getMessage(),
                    "check the limit on open files",
                    e);
        }
        return "ws://127.0.0.1:" + connector.getLocalPort();
    }

    /** Waits until the message is written, so that a command's output cannot pile up here. */
    void send(JsonNode message) {
        Session open = session;
        if (open != null) {
            var written = new CompletableFuture<Boolean>();
            open.sendText(
                    Json.write(message), Callback.from(() -> written.complete(true), _ -> written.complete(false)));
            written.join();
        }
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        session = opened;
    }

    @Override
    public void onWebSocketText(String message) {
        receiver.accept(Json.parse(message).asObject());
    }

    @Override
    public void onWebSocketError(Throwable cause) {
        LoggerFactory.getLogger(ExecServerSocket.class).debug("A worker's executor connection broke", cause);
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
        done.succeed();
        lost.accept("Codex dropped its connection to the worker's sandbox");
    }

    @Override
    public void close() {
        try {
            server.stop();
        } catch (Exception e) {
            LoggerFactory.getLogger(ExecServerSocket.class).debug("The listener did not stop cleanly", e);
        }
    }

    private boolean admits(@Nullable String authorization) {
        return authorization != null
                && MessageDigest.isEqual(authorization.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))
                && taken.compareAndSet(false, true);
    }
}
