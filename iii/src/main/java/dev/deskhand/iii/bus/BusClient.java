package dev.deskhand.iii.bus;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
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

    private record Pending(EngineConnection line, CompletableFuture<JsonNode> reply) {}

    private final URI url;
    private final ObjectNode identity;
    private final @Nullable String namespace;
    private final Duration silence;
    private final BusRegistrations registrations;
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();
    private final List<Runnable> returnListeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Failure> ended = new CompletableFuture<>();
    private volatile CompletableFuture<EngineConnection> ready = new CompletableFuture<>();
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
        CompletableFuture.anyOf(ready, ended).join();
    }

    /** Runs the listener, on a thread of its own, after each later connection. */
    public void onReconnect(Runnable listener) {
        returnListeners.add(listener);
    }

    /** Completes, with the cause, when no more attempts will be made. */
    public CompletableFuture<Failure> ended() {
        return ended;
    }

    /** The result, or a {@link BusError}. It waits for a lost connection to return, but never sends a call twice. */
    public JsonNode call(FunctionAddress to, JsonNode data, TraceContext trace, Deadline deadline) {
        EngineConnection connection = awaitLine(to, deadline);
        deadline.checkCancelled();
        String id = UUID.randomUUID().toString();
        var reply = new CompletableFuture<JsonNode>();
        pending.put(id, new Pending(connection, reply));
        try {
            connection.send(trace.addTo(to.invocation(data).put("invocation_id", id)));
            if (connection.lost().isDone()) {
                failPending(connection);
            }
            if (!deadline.completes(reply)) {
                throw new BusError(BusError.UNANSWERED, to.function() + " did not answer in time");
            }
            return deadline.await(reply, "calling " + to.function());
        } finally {
            pending.remove(id);
        }
    }

    /** A call whose result nobody hears. It is dropped while the engine is away. */
    public void callWithoutReply(FunctionAddress to, JsonNode data) {
        Optional.ofNullable(ready.getNow(null)).ifPresent(connection -> connection.send(unheeded(to.invocation(data))));
    }

    @Override
    public void close() {
        end(new Failure(Code.CANCELLED, "the worker is stopping", "start it again"));
    }

    private void end(Failure why) {
        ended.complete(why);
        var _ = ready.thenAccept(connection -> connection.drop(why.reason()));
    }

    private EngineConnection awaitLine(FunctionAddress to, Deadline deadline) {
        while (!ended.isDone()) {
            CompletableFuture<EngineConnection> next = ready;
            if (next.isDone() && !next.join().lost().isDone()) {
                return next.join();
            } else if (deadline.expired()) {
                break;
            }
            var _ = deadline.within(FIRST_RETRY).completes(next.isDone() ? new CompletableFuture<>() : next);
        }
        throw new BusError(
                BusError.UNANSWERED, "the engine cannot be reached, so " + to.function() + " was not called");
    }

    private void stayConnected() {
        HttpClient client = HttpClient.newBuilder().executor(Runnable::run).build();
        Duration pause = FIRST_RETRY;
        boolean returning = false;
        String reported = "";
        while (!ended.isDone()) {
            var connection = new EngineConnection(this::receive, silence);
            ObjectNode previous = reattachment;
            long beganNanos = System.nanoTime();
            if (connection.open(client, url)) {
                introduce(connection, previous);
                if (returning) {
                    LOG.warn("Reached the engine at {} again", hostAndPort());
                    returnListeners.forEach(Thread::startVirtualThread);
                }
                returning = true;
                reported = "";
                connection.keep();
                ready = new CompletableFuture<>();
                failPending(connection);
                pause = System.nanoTime() - beganNanos > LONGEST_RETRY.toNanos() ? FIRST_RETRY : pause;
            }
            String cause = connection.lost().join();
            if (!ended.isDone() && !cause.equals(reported)) {
                LOG.warn("No connection to the engine at {} ({}); trying until there is", hostAndPort(), cause);
                reported = cause;
            }
            var _ = Deadline.after(
                            pause.multipliedBy(ThreadLocalRandom.current().nextInt(70, 130))
                                    .dividedBy(100))
                    .completes(ended);
            pause = Duration.ofMillis(Math.min(2 * pause.toMillis(), LONGEST_RETRY.toMillis()));
        }
        client.shutdownNow();
    }

    private void introduce(EngineConnection connection, @Nullable ObjectNode previous) {
        if (previous != null) {
            connection.send(previous);
        }
        connection.send(
                unheeded(FunctionAddress.inDefault("engine::workers::register").invocation(identity)));
        registrations.announceOn(connection);
        ready.complete(connection);
        if (ended.isDone()) {
            connection.drop("");
        }
    }

    private void receive(EngineConnection from, JsonNode message) {
        switch (message.path("type").asString("")) {
            case "invokefunction" -> registrations.invoked(from, message);
            case "invocationresult" -> answered(message);
            case "registertrigger" -> registrations.bound(from, message);
            case "unregistertrigger" -> registrations.unbound(message);
            case "workerregistered" ->
                reattachment = Json.object()
                        .put("type", "reattach")
                        .set("previous_worker_id", message.path("worker_id"))
                        .set("reattach_token", message.get("reattach_token"));
            case "triggerregistrationresult" -> {
                if (message.hasNonNull("error")) {
                    LOG.warn(
                            "A binding of {} was refused: {}",
                            message.path("trigger_type"),
                            errorIn(message).brief());
                }
            }
            case "registrationrejected" -> rejected(message);
            case "error" ->
                end(new Failure(
                        Code.PERMISSION_DENIED,
                        "the engine refused the connection (" + errorIn(message).brief() + ")",
                        "check its access rules and the URL"));
            default -> LOG.debug("Skipped a message of type {}", message.path("type"));
        }
    }

    private void answered(JsonNode message) {
        Pending call = pending.get(message.path("invocation_id").asString(""));
        if (call != null && message.hasNonNull("error")) {
            call.reply.completeExceptionally(errorIn(message));
        } else if (call != null) {
            call.reply.complete(message.path("result"));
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

    private void failPending(EngineConnection connection) {
        pending.values().stream()
                .filter(call -> call.line.equals(connection))
                .forEach(call -> call.reply.completeExceptionally(
                        new BusError(BusError.UNANSWERED, "the connection to the engine was lost during the call")));
    }

    private static BusError errorIn(JsonNode message) {
        return new BusError(
                message.at("/error/code").asString(BusError.FAILED),
                message.at("/error/message").asString(""));
    }

    private static ObjectNode unheeded(ObjectNode invocation) {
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
