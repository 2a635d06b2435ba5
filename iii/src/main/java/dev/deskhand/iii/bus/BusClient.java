package dev.deskhand.iii.bus;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The connection, kept up from {@link #connect} until it is closed or the engine turns the worker away. */
public final class BusClient implements AutoCloseable {
    public static final String DEFAULT_URL = "ws://127.0.0.1:49134";

    /** How long the official clients put up with silence. */
    public static final Duration SILENCE = Duration.ofSeconds(60);

    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(BusClient.class);

    private final URI url;
    private final ObjectNode identity;
    private final @Nullable String namespace;
    private final Duration silence;
    private final BusRegistrations registrations;
    private final List<Runnable> reconnectListeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Failure> ended = new CompletableFuture<>();
    private final ChangeSignal changed = new ChangeSignal();
    private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    private volatile @Nullable EngineConnection latest;
    private volatile @Nullable ObjectNode reattachment;

    /** {@code identity} is the data of {@code engine::workers::register}. */
    public BusClient(String url, ObjectNode identity, Duration silence) {
        this.url = parse(url);
        this.identity = identity;
        this.silence = silence;
        namespace = identity.has("namespace") ? identity.path("namespace").asString() : null;
        registrations = new BusRegistrations(namespace);
    }

    public BusRegistrations registrations() {
        return registrations;
    }

    /** The engine's host and port, without a query that may hold a key. */
    public String hostAndPort() {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    /** A function in this worker's own namespace. */
    public FunctionAddress inOwnNamespace(String function) {
        return new FunctionAddress(function, namespace, null);
    }

    /** Returns once the engine has been reached, however long that takes. */
    public void connect() {
        Thread.ofPlatform().daemon().name("iii-bus").start(this::stayConnected);
        CompletableFuture.anyOf(reached, ended).join();
    }

    /** Runs the listener, on a thread of its own, after each later connection. */
    public void onReconnect(Runnable listener) {
        reconnectListeners.add(listener);
    }

    /** Completes, with the cause, when no more attempts will be made. */
    public CompletableFuture<Failure> ended() {
        return ended;
    }

    /** The result, or a {@link BusError}. It waits for a lost connection to return, but never sends a call twice. */
    public JsonNode call(FunctionAddress to, JsonNode data, TraceContext trace, Deadline deadline) {
        var _ = changed.until(() -> ended.isDone() || current().isPresent(), deadline);
        deadline.checkCancelled();
        return current()
                .orElseThrow(() -> new BusError(
                        BusError.UNANSWERED, "the engine cannot be reached, so " + to.function() + " was not called"))
                .call(trace.addTo(to.invocation(data)), to.function(), deadline);
    }

    /** Calls a function in this worker's own namespace, as part of no trace. */
    public JsonNode call(String function, JsonNode data, Deadline deadline) {
        return call(inOwnNamespace(function), data, TraceContext.NONE, deadline);
    }

    /** A call whose result nobody hears. It is dropped while the engine is away. */
    public void callWithoutReply(FunctionAddress to, JsonNode data) {
        current().ifPresent(connection -> connection.send(withoutReply(to.invocation(data))));
    }

    @Override
    public void close() {
        end(new Failure(Code.CANCELLED, "the worker is stopping", "start it again"));
    }

    private void end(Failure why) {
        ended.complete(why);
        current().ifPresent(EngineConnection::close);
        changed.raise();
    }

    private Optional<EngineConnection> current() {
        return Optional.ofNullable(latest)
                .filter(connection -> !connection.closed().isDone());
    }

    private void stayConnected() {
        Duration pause = FIRST_RETRY;
        String reported = "";
        while (!ended.isDone()) {
            String cause;
            try {
                var connection = new EngineConnection(url);
                Deadline steady = Deadline.after(LONGEST_RETRY);
                introduce(connection);
                cause = connection.closed().join();
                reported = "";
                pause = steady.expired() ? FIRST_RETRY : pause;
            } catch (IOException e) {
                cause = Texts.oneLine(Texts.cut(String.valueOf(e.getMessage()), 200));
            }
            if (!ended.isDone() && !cause.equals(reported)) {
                LOG.warn("No connection to the engine at {} ({}); trying until there is", hostAndPort(), cause);
                reported = cause;
            }
            int percent = ThreadLocalRandom.current().nextInt(70, 130);
            var _ = Deadline.after(pause.multipliedBy(percent).dividedBy(100)).completes(ended);
            pause = Duration.ofMillis(Math.min(2 * pause.toMillis(), LONGEST_RETRY.toMillis()));
        }
    }

    private void introduce(EngineConnection connection) {
        // The engine's first message replaces the reattachment, so it is sent before anything is read.
        Optional.ofNullable(reattachment).ifPresent(connection::send);
        connection.listen(message -> receive(connection, message), silence);
        connection.send(withoutReply(
                FunctionAddress.inDefault("engine::workers::register").invocation(identity)));
        registrations.announceOn(connection);
        latest = connection;
        changed.raise();
        if (ended.isDone()) {
            connection.close();
        } else if (!reached.complete(true)) {
            LOG.warn("Reached the engine at {} again", hostAndPort());
            reconnectListeners.forEach(Thread::startVirtualThread);
        }
    }

    private void receive(EngineConnection from, JsonNode message) {
        switch (message.path("type").asString("")) {
            case "invokefunction" -> registrations.invoked(from, message);
            case "registertrigger" -> registrations.bound(from, message);
            case "unregistertrigger" -> registrations.unbound(message);
            case "workerregistered" ->
                reattachment = Json.object()
                        .put("type", "reattach")
                        .set("previous_worker_id", message.path("worker_id"))
                        .set("reattach_token", message.get("reattach_token"));
            case "triggerregistrationresult" -> {
                if (message.hasNonNull("error")) {
                    String why = BusError.in(message).brief();
                    LOG.warn("A binding of {} was refused: {}", message.path("trigger_type"), why);
                }
            }
            case "registrationrejected" -> rejected(message);
            case "error" ->
                end(new Failure(
                        Code.PERMISSION_DENIED,
                        "the engine refused the connection ("
                                + BusError.in(message).brief() + ")",
                        "check its access rules and the URL"));
            default -> LOG.debug("Skipped a message of type {}", message.path("type"));
        }
    }

    private void rejected(JsonNode message) {
        String code = Texts.oneLine(Texts.cut(message.path("code").asString(""), 100));
        if (code.equals("FUNCTION_NAMESPACE_CONFLICT")) {
            LOG.warn("Another worker already serves {}", message.path("function_id"));
        } else {
            end(new Failure(
                    Code.POLICY_DENIED,
                    "the engine turned the worker away (" + code + ")",
                    "stop the other " + identity.path("name") + " worker, or set III_NAMESPACE"));
        }
    }

    private static ObjectNode withoutReply(ObjectNode invocation) {
        return invocation.set("action", Json.object().put("type", "void"));
    }

    private static URI parse(String url) {
        try {
            var uri = new URI(url.strip());
            if (uri.getHost() != null
                    && uri.getFragment() == null
                    && uri.getPort() <= 0xFFFF
                    && ("ws".equals(uri.getScheme()) || "wss".equals(uri.getScheme()))) {
                return uri;
            }
        } catch (URISyntaxException _) {
            // The same as any other text that is no such address.
        }
        throw Failure.invalid("the engine's URL is not a ws or wss address", "write it like " + DEFAULT_URL);
    }
}
