package dev.deskhand.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import java.net.InetAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;
import org.slf4j.LoggerFactory;

/** Serves routes over HTTP until it is closed. */
public final class HttpListener implements AutoCloseable {
    static final int MAX_BODY_BYTES = 16 << 20;
    private static final int MAX_HEADER_BYTES = 16 << 10;
    private static final Duration HEADER_TIME_LIMIT = Duration.ofSeconds(5);
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

    private final Server server;
    private final ServerConnector connector;
    private final ListenerAccess access;
    private final String scheme;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    public HttpListener(ListenerAccess access, HttpRoutes routes) {
        this(access, routes, Optional.empty());
    }

    /** Binds and starts, or throws a {@link Failure}. */
    public HttpListener(ListenerAccess access, HttpRoutes routes, Optional<ListenerTls> tls) {
        scheme = tls.isPresent() ? "https" : "http";
        this.access = access;
        var threads = new QueuedThreadPool(16, 2);
        threads.setName("http");
        threads.setDaemon(true);
        threads.setReservedThreads(0);
        threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server = new Server(threads);
        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        // The cache costs about 100 KB for each connection.
        http.setHeaderCacheSize(0);
        var plain = new HttpConnectionFactory(http);
        if (tls.isPresent()) {
            // The guard checks the Host header; Jetty's own check of it would refuse tunnels.
            http.addCustomizer(new SecureRequestCustomizer(false));
            connector = new ServerConnector(server, 1, 1, tls.get().factory(), plain);
        } else {
            connector = new ServerConnector(server, 1, 1, plain);
        }
        connector.setHost(access.address().getHostAddress());
        connector.setPort(access.port());
        connector.setAcceptQueueSize(1024);
        connector.setIdleTimeout(IDLE_LIMIT.toMillis());
        server.addConnector(connector);
        server.setHandler(new AccessHandler(access, routes, dispatcher(routes)));
        server.setErrorHandler(HttpListener::explain);
        start();
        Thread.ofVirtual().name("slow-requests").start(this::dropSlowHeaders);
    }

    /** Where a client on this machine reaches it, without a closing slash. */
    public URI url() {
        InetAddress address =
                access.address().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : access.address();
        String host = address.getHostAddress();
        return URI.create(
                scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + connector.getLocalPort());
    }

    /** Whether any client is connected. */
    public boolean inUse() {
        return !connector.getConnectedEndPoints().isEmpty();
    }

    @Override
    public void close() {
        closed.complete(true);
        try {
            server.stop();
        } catch (Exception e) {
            LoggerFactory.getLogger(HttpListener.class).warn("The listener did not stop cleanly", e);
        }
    }

    private void start() {
        try {
            connector.open();
            server.start();
        } catch (Exception e) {
            close();
            throw new Failure(
                    Code.RUNTIME_UNAVAILABLE,
                    "cannot listen on " + access.address().getHostAddress() + " port " + access.port() + ": "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    "choose another with --port",
                    e);
        }
    }

    private Handler dispatcher(HttpRoutes routes) {
        var upgrades = WebSocketUpgradeHandler.from(server, container -> {
            container.setIdleTimeout(IDLE_LIMIT);
            routes.webSockets.forEach(container::addMapping);
        });
        var limited = new SizeLimitHandler(MAX_BODY_BYTES, -1);
        upgrades.setHandler(limited);
        limited.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                return new RouteExchange(request, response).answer(routes::serve, callback);
            }
        });
        return upgrades;
    }

    /** Answers what Jetty itself refuses, and faults, in our own form and without a stack trace. */
    private static boolean explain(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        Failure failure = switch (status) {
            case 413 -> HttpError.bodyTooLarge().failure;
            case 500 -> new Failure(Code.INTERNAL_ERROR, "the request met a fault in Deskhand", "see Deskhand's log");
            default ->
                new Failure(
                        status == 414 || status == 431 ? Code.TOO_LARGE : Code.PROTOCOL_ERROR,
                        "the request is not acceptable HTTP (" + HttpStatus.getMessage(status) + ")",
                        "send HTTP/1.1 with at most " + (MAX_HEADER_BYTES >> 10) + " KiB of headers");
        };
        response.getHeaders().put("Content-Type", "application/json");
        response.write(
                true, ByteBuffer.wrap(Json.write(Result.of(failure).toJson()).getBytes(UTF_8)), callback);
        return true;
    }

    /** Jetty's idle limit starts afresh with each byte, so it never ends a request that trickles. */
    private void dropSlowHeaders() {
        while (!Deadline.after(Duration.ofSeconds(1)).completes(closed)) {
            for (EndPoint peer : connector.getConnectedEndPoints()) {
                if (peer.getConnection() instanceof HttpConnection connection && isOverdue(connection.getParser())) {
                    peer.close();
                }
            }
        }
    }

    private static boolean isOverdue(HttpParser parser) {
        return parser.inHeaderState()
                && !parser.isStart()
                && NanoTime.since(parser.getBeginNanoTime()) > HEADER_TIME_LIMIT.toNanos();
    }
}
