package dev.deskhand.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.RouteExchange;
import dev.deskhand.server.http.ServerSentEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * MCP's streamable HTTP. A handshake makes a caller, which its session header names from then on; a request without
 * that header is the same caller as a REST request with its headers.
 */
public final class McpHttpTransport {
    private static final String SESSION_HEADER = "Mcp-Session-Id";
    private static final int SESSION_NOT_FOUND = -32001;
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(1);

    private final HttpCallers callers;
    private final String version;
    private final McpSessionIds ids;
    private final McpSampling sampling = new McpSampling();
    private final Map<String, Cancellation> running = new ConcurrentHashMap<>();

    public McpHttpTransport(HttpCallers callers, AccessToken token, String version) {
        this.callers = callers;
        this.version = version;
        ids = new McpSessionIds(token.secret());
    }

    /** There is no GET: the server has nothing to say outside a reply. */
    public void mount(HttpRoutes routes) {
        routes.post("/mcp", this::post).on("DELETE", "/mcp", this::delete);
    }

    private void post(RouteExchange exchange) throws IOException {
        JsonNode id = null;
        try {
            JsonNode message = McpSession.parse(exchange.text());
            id = McpSession.idOf(message);
            McpRevision revision = McpHttpRules.check(exchange, message);
            Optional<String> session =
                    revision == McpRevision.STATELESS ? Optional.empty() : sessionOf(exchange, message);
            try (var lease =
                    session.map(McpSessionIds::callerOf).map(callers::lease).orElseGet(() -> callers.lease(exchange))) {
                // Clients without a session may use the same request ids, so each request is a scope of its own.
                var mcp = session.map(scope -> new McpSession(lease.value(), version, running, sampling, scope))
                        .orElseGet(() -> new McpSession(lease.value(), version));
                answer(exchange, mcp, message, revision);
            }
        } catch (RpcError error) {
            send(
                    exchange,
                    error.code() == SESSION_NOT_FOUND ? 404 : McpHttpRules.statusOf(error),
                    McpMessage.error(id, error));
        }
    }

    private void delete(RouteExchange exchange) throws IOException {
        String session = exchange.header(SESSION_HEADER)
                .orElseThrow(() -> Failure.invalid("no session is named", "send the " + SESSION_HEADER + " header"));
        if (!ids.isLive(session)) {
            send(exchange, 404, McpMessage.error(null, noSuchSession()));
            return;
        }
        ids.end(session);
        callers.callers().dismiss(McpSessionIds.callerOf(session));
        exchange.send(200);
    }

    private Optional<String> sessionOf(RouteExchange exchange, JsonNode message) {
        if (message.path("method").asString("").equals("initialize")) {
            String issued = ids.issue();
            exchange.withHeader(SESSION_HEADER, issued);
            return Optional.of(issued);
        }
        Optional<String> session = exchange.header(SESSION_HEADER);
        if (session.isPresent() && !ids.isLive(session.get())) {
            throw noSuchSession();
        }
        return session;
    }

    /** A quick reply is plain JSON. A slow one, or one with progress, is a stream, which also shows if the client left. */
    private static void answer(RouteExchange exchange, McpSession session, JsonNode message, McpRevision revision)
            throws IOException {
        var notices = new LinkedBlockingQueue<Optional<McpMessage>>();
        boolean streams = exchange.header("Accept").orElse("").contains("text/event-stream");
        var reply = session.receive(message, notice -> {
            if (streams) {
                notices.add(Optional.of(notice));
            }
        });
        var _ = reply.whenComplete((_, _) -> notices.add(Optional.empty()));
        try {
            ServerSentEvents stream = streams ? streamUntilAnswered(exchange, notices) : null;
            Optional<McpMessage> answer = reply.join();
            if (answer.isEmpty() && stream == null) {
                exchange.send(202);
            } else if (answer.isPresent() && stream != null) {
                stream.send("message", new String(answer.get().toBytes(), UTF_8));
            } else if (answer.isPresent()) {
                send(exchange, McpHttpRules.statusOf(answer.get(), revision), answer.get());
            }
        } finally {
            // Hanging up is how a stateless client cancels. For a handshake client it must mean nothing.
            if (revision == McpRevision.STATELESS) {
                session.cancelAll();
            }
            var _ = reply.join();
        }
    }

    /** The stream, if there was a reason to open one. An empty notice marks that the reply is ready. */
    private static @Nullable ServerSentEvents streamUntilAnswered(
            RouteExchange exchange, BlockingQueue<Optional<McpMessage>> notices) throws IOException {
        ServerSentEvents stream = null;
        try {
            while (true) {
                Optional<McpMessage> notice = notices.poll(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS);
                if (notice != null && notice.isEmpty()) {
                    return stream;
                }
                stream = stream == null ? exchange.stream() : stream;
                if (notice == null) {
                    stream.keepAlive();
                } else {
                    stream.send("message", new String(notice.get().toBytes(), UTF_8));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the server is stopping", e);
        }
    }

    private static void send(RouteExchange exchange, int status, McpMessage message) throws IOException {
        exchange.send(status, "application/json", message.toBytes());
    }

    private static RpcError noSuchSession() {
        return new RpcError(SESSION_NOT_FOUND, "Session not found: it has ended, or was never issued");
    }
}
