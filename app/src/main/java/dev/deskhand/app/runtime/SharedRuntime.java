package dev.deskhand.app.runtime;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.SessionHandover;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.server.callers.DetachedCallers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.server.mcp.McpHttpTransport;
import dev.deskhand.server.relay.RelayServer;
import dev.deskhand.server.relay.RuntimeStatus;
import dev.deskhand.server.rest.EventsRoute;
import dev.deskhand.server.rest.MetricsRoute;
import dev.deskhand.server.rest.ToolRoutes;
import dev.deskhand.server.timeline.CallTimeline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The runtime while it serves. It closes, in order, when the process ends. */
public final class SharedRuntime {
    private static final Duration TICK = Duration.ofSeconds(2);
    private static final Duration UNUSED_LIMIT = Duration.ofMinutes(10);

    private final CallTimeline timeline = new CallTimeline();
    private final AssembledProduct product = new AssembledProduct(List.of(timeline), UnaryOperator.identity());
    private final DetachedCallers callers = new DetachedCallers(product.toolbox(), this::hasSessions, System::nanoTime);
    private final Optional<RelayServer> socket;
    private final CompletableFuture<RuntimeStatus> status = new CompletableFuture<>();
    private final CompletableFuture<Boolean> stopAsked = new CompletableFuture<>();
    private final IdleHeapTrimmer trimmer = new IdleHeapTrimmer(product.events());
    /** It counts calls from the start, since relays are served before HTTP is. */
    private final MetricsRoute metrics = new MetricsRoute(
            product.events(),
            product.toolbox()::callerCount,
            () -> product.sessions().all().size());

    private final SessionHandover handover;
    private volatile @Nullable HttpListener listener;

    /** Serves relays at once, if it is given the socket: they need not wait for HTTP. */
    public SharedRuntime(Optional<RelayServer> socket, Environment environment) {
        this.socket = socket;
        handover = SessionHandover.begin(product.sessions(), environment);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
        socket.ifPresent(own -> own.serve(new RelayServer.Services(
                Installation.build(),
                product.toolbox(),
                callers,
                product.agentParts()::dispatcher,
                status::join,
                () -> stopAsked.complete(true))));
    }

    /**
     * Starts HTTP, whose callers get the workspace, environment and limits of {@code plain}.
     *
     * @param anyPort whether another port will do when this one is taken
     */
    public RuntimeStatus listen(Caller plain, ListenerAccess access, boolean anyPort) {
        HttpRoutes routes = routes(plain, access.token());
        HttpListener started;
        try {
            started = new HttpListener(access, routes);
        } catch (Failure taken) {
            if (!anyPort) {
                throw taken;
            }
            started = new HttpListener(access.onAnyPort(), routes);
        }
        listener = started;
        Thread.ofVirtual().name("warm-pool").start(() -> warmPool(plain));
        status.complete(new RuntimeStatus(
                ProcessHandle.current().pid(),
                Installation.version(),
                started.url().toString(),
                access.token().source(plain.folders())));
        return status.join();
    }

    /** Returns when it is asked to stop. One that was started on demand also ends once nobody uses or can find it. */
    public void run(boolean onDemand) {
        Deadline unused = Deadline.after(UNUSED_LIMIT);
        while (!Deadline.after(TICK).completes(stopAsked)) {
            callers.sweep();
            trimmer.tick();
            HttpListener current = listener;
            if (product.toolbox().callerCount() > 0 || (current != null && current.inUse())) {
                unused = Deadline.after(UNUSED_LIMIT);
            }
            if (onDemand
                    && (unused.expired()
                            || socket.filter(RelayServer::reachable).isEmpty())) {
                return;
            }
        }
    }

    private HttpRoutes routes(Caller plain, AccessToken token) {
        var senders = new HttpCallers(callers, plain);
        var routes = new HttpRoutes()
                .get("/v1/events", new EventsRoute(product.events()))
                .get("/metrics", metrics);
        new ToolRoutes(senders, Installation.version()).mount(routes);
        new McpHttpTransport(senders, token, Installation.version()).mount(routes);
        Caller person = Caller.of("console", plain.folders().run(), plain.environment())
                .sandboxOnly(plain.sandboxOnly())
                .over(Caller.Attachment.DETACHED);
        product.console(timeline, person).mount(routes, token);
        return routes;
    }

    private void warmPool(Caller plain) {
        try {
            product.sessions()
                    .prepare(new SessionRequester(
                            plain, new LiveConfig(plain.workspace(), plain.folders()), Deadline.after(TICK)));
        } catch (Failure failure) {
            LoggerFactory.getLogger(SharedRuntime.class).warn("No sandboxes are kept ready: {}", failure.getMessage());
        }
    }

    private boolean hasSessions(Caller caller) {
        return product.sessions().of(caller).stream()
                .anyMatch(session -> !session.id().equals(DesktopSession.NATIVE));
    }

    /** Nobody can call any more by the time that the sessions end, and no successor starts until they have. */
    private void close() {
        handover.prepareToLeave();
        socket.ifPresent(RelayServer::hangUp);
        Optional.ofNullable(listener).ifPresent(HttpListener::close);
        product.close();
        socket.ifPresent(RelayServer::close);
    }
}
