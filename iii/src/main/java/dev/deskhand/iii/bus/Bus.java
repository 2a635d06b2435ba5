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
public final class Bus implements AutoCloseable {
    public static final String DEFAULT_URL = "ws://127.0.0.1:49134";

    /** How long the official clients put up with silence. */
    public static final Duration SILENCE = Duration.ofSeconds(60);

    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(Bus.class);

    private record Pending(Line line, CompletableFuture<JsonNode> reply) {}

    private final URI url;
    private final ObjectNode identity;
    private final @Nullable String namespace;
    private final Duration silence;
    private final Offers offers;
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();
    private final List<Runnable> returnListeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Failure> ended = new CompletableFuture<>();
    private volatile CompletableFuture<Line> ready = new CompletableFuture<>();
    private volatile @Nullable ObjectNode reattachment;

    /** {@code identity} is the data of {@code engine::workers::register}. */
    public Bus(String url, ObjectNode identity, Duration silence) {
        this.url = parse(url);
        this.identity = identity;
        this.silence = silence;
        namespace = identity.has("namespace") ? identity.path("namespace").asString() : null;
        offers = new Offers(namespace);
    }

    public Offers offers() {
        return offers;
    }

    /** The engine's host and port, without a query that may hold a key. */
    public String place() {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    /** A function in this worker's own namespace. */
    public Address neighbour(String function) {
        return new Address(function, namespace, null);
    }

    /** Returns once the engine has been reached, however long that takes. */
    public void connect() {
        Thread.ofPlatform().daemon().name("iii-bus").start(this::stayConnected);
        CompletableFuture.anyOf(ready, ended).join();
    }

    /** Runs the listener, on a thread of its own, after each later connection. */
    public void onReturn(Runnable listener) {
        returnListeners.add(listener);
    }

    /** Completes, with the cause, when no more attempts will be made. */
    public CompletableFuture<Failure> ended() {
        return ended;
    }

    /** The result, or a {@link BusError}. It waits for a lost connection to return, but never sends a call twice. */
    public JsonNode call(Address to, JsonNode data, Trace trace, Deadline deadline) {
        Line line = awaitLine(to, deadline);
        deadline.checkCancelled();
        String id = UUID.randomUUID().toString();
        var reply = new CompletableFuture<JsonNode>();
        pending.put(id, new Pending(line, reply));
        try {
            line.send(trace.addTo(to.invocation(data).put("invocation_id", id)));
            if (line.lost().isDone()) {
                failPending(line);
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
    public void tell(Address to, JsonNode data) {
        Optional.ofNullable(ready.getNow(null)).ifPresent(line -> line.send(unheeded(to.invocation(data))));
    }

    @Override
    public void close() {
        end(new Failure(Code.CANCELLED, "the worker is stopping", "start it again"));
    }

    private void end(Failure why) {
        ended.complete(why);
        var _ = ready.thenAccept(line -> line.drop(why.reason()));
    }

    private Line awaitLine(Address to, Deadline deadline) {
        while (!ended.isDone()) {
            CompletableFuture<Line> next = ready;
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
            var line = new Line(this::receive, silence);
            ObjectNode previous = reattachment;
            long beganNanos = System.nanoTime();
            if (line.open(client, url)) {
                introduce(line, previous);
                if (returning) {
                    LOG.warn("Reached the engine at {} again", place());
                    returnListeners.forEach(Thread::startVirtualThread);
                }
                returning = true;
                reported = "";
                line.keep();
                ready = new CompletableFuture<>();
                failPending(line);
                pause = System.nanoTime() - beganNanos > LONGEST_RETRY.toNanos() ? FIRST_RETRY : pause;
            }
            String cause = line.lost().join();
            if (!ended.isDone() && !cause.equals(reported)) {
                LOG.warn("No connection to the engine at {} ({}); trying until there is", place(), cause);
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

    private void introduce(Line line, @Nullable ObjectNode previous) {
        if (previous != null) {
            line.send(previous);
        }
        line.send(unheeded(Address.inDefault("engine::workers::register").invocation(identity)));
        offers.announceOn(line);
        ready.complete(line);
        if (ended.isDone()) {
            line.drop("");
        }
    }

    private void receive(Line from, JsonNode message) {
        switch (message.path("type").asString("")) {
            case "invokefunction" -> offers.invoked(from, message);
            case "invocationresult" -> answered(message);
            case "registertrigger" -> offers.bound(from, message);
            case "unregistertrigger" -> offers.unbound(message);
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

    private void failPending(Line line) {
        pending.values().stream()
                .filter(call -> call.line.equals(line))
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
