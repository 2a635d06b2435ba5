package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One {@code codex app-server} process. A fault in the transport is final: it rejects every pending and later call and
 * ends the process tree. Nothing is ever sent twice.
 */
public final class AppServer implements AutoCloseable {
    private static final Duration REQUEST_LIMIT = Duration.ofSeconds(30);

    /** Streams that nobody here reads, and that would cost a message for each token. */
    private static final List<String> UNWANTED = List.of(
            "item/started",
            "item/agentMessage/delta",
            "item/plan/delta",
            "item/reasoning/summaryTextDelta",
            "item/reasoning/textDelta",
            "item/commandExecution/outputDelta",
            "item/completed",
            "turn/diff/updated",
            "thread/tokenUsage/updated",
            "account/rateLimits/updated");

    /** What Codex says about one thread. It is called on the reading thread, in order, and must not block. */
    public interface Listener {
        void notified(String method, JsonNode params);

        /** The result for a request, or nothing to refuse it. */
        default Optional<CompletableFuture<JsonNode>> asked(String method, JsonNode params) {
            return Optional.empty();
        }

        /** No more will come, so what has not ended by now has no known end. */
        void lost(Failure why);
    }

    private record Pending(String method, CompletableFuture<JsonNode> reply) {}

    private final JsonLinesProcess lines;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Pending> pending = new ConcurrentHashMap<>();
    private final Map<String, Listener> listeners = new ConcurrentHashMap<>();
    private final CompletableFuture<Failure> ended = new CompletableFuture<>();

    private AppServer(ChildProcess child) {
        lines = new JsonLinesProcess(child);
        lines.listen(this::receive, why -> fail("Codex " + why));
    }

    /** Starts Codex and greets it. */
    public static AppServer start(CodexInstallation codex, Path directory, ChildProcesses children, Deadline deadline) {
        var server = new AppServer(codex.start(
                children,
                codex.command("app-server", "--listen", "stdio://", "-c", "features.plugins=false"),
                directory));
        ObjectNode greeting = Json.object();
        greeting.putObject("clientInfo").put("name", "deskhand").put("version", "1");
        greeting.putObject("capabilities")
                .put("experimentalApi", true)
                .set("optOutNotificationMethods", Json.tree(UNWANTED));
        try {
            server.call("initialize", greeting, deadline);
        } catch (Failure failure) {
            server.close();
            throw failure;
        }
        server.lines.send(Json.object().put("method", "initialized"));
        return server;
    }

    /** The result, within 30 seconds. An error reply is {@code codex_refused}. */
    public JsonNode call(String method, ObjectNode params, Deadline deadline) {
        deadline.checkCancelled();
        CompletableFuture<JsonNode> reply = send(method, params);
        return deadline.within(REQUEST_LIMIT).await(reply, "waiting for Codex to answer " + method);
    }

    /** Sends a request without waiting. */
    public CompletableFuture<JsonNode> send(String method, ObjectNode params) {
        long id = ids.incrementAndGet();
        var reply = new CompletableFuture<JsonNode>();
        pending.put(id, new Pending(method, reply));
        if (ended.isDone()) {
            pending.remove(id);
            reply.completeExceptionally(ended.join());
        } else {
            lines.send(Json.object().put("id", id).put("method", method).set("params", params));
        }
        return reply;
    }

    /** The rows of a paged listing. A page is asked for only when the one before has been used up. */
    public Stream<JsonNode> rows(String method, ObjectNode params, Deadline deadline) {
        return CursorRows.rows(params, page -> call(method, page, deadline));
    }

    public Cancellation.Registration listen(String threadId, Listener listener) {
        listeners.put(threadId, listener);
        if (ended.isDone() && listeners.remove(threadId, listener)) {
            listener.lost(ended.join());
        }
        return () -> listeners.remove(threadId, listener);
    }

    /** Completes with the cause when the connection is over. */
    public CompletableFuture<Failure> ended() {
        return ended;
    }

    /** Gives the connection up for that reason. It returns when the process is gone. */
    public void fail(String why) {
        var failure = new Failure(Code.CODEX_FAILED, why, "check the state before repeating anything");
        if (ended.complete(failure)) {
            pending.values().forEach(waiting -> waiting.reply().completeExceptionally(failure));
            pending.clear();
            for (String thread : List.copyOf(listeners.keySet())) {
                Optional.ofNullable(listeners.remove(thread)).ifPresent(listener -> listener.lost(failure));
            }
        }
        lines.close();
    }

    @Override
    public void close() {
        fail("Deskhand closed its connection to Codex");
    }

    private void receive(ObjectNode message) {
        if (!message.has("method")) {
            settle(message);
            return;
        }
        String method = message.path("method").asString();
        JsonNode params = message.path("params");
        var listener = Optional.ofNullable(listeners.get(params.path("threadId").stringValue("")));
        if (!message.has("id")) {
            listener.ifPresent(found -> found.notified(method, params));
            return;
        }
        ObjectNode reply = Json.object().set("id", message.get("id"));
        var refusal = new RpcError(RpcError.METHOD_NOT_FOUND, "nobody is here to answer " + method);
        var _ = listener.flatMap(found -> found.asked(method, params))
                .orElseGet(() -> CompletableFuture.failedFuture(refusal))
                .whenComplete((result, problem) -> lines.send(
                        problem == null ? reply.set("result", result) : reply.set("error", refusal.toJson())));
    }

    private void settle(ObjectNode reply) {
        Pending waiting = pending.remove(reply.path("id").longValue(-1));
        if (waiting == null) {
            return;
        }
        if (reply.has("error")) {
            String said = reply.path("error").path("message").stringValue("no reason given");
            waiting.reply()
                    .completeExceptionally(new Failure(
                            Code.CODEX_REFUSED,
                            "Codex refused " + waiting.method() + ": " + Texts.oneLine(Texts.cut(said, 500)),
                            "mend what it names"));
        } else {
            waiting.reply().complete(reply.path("result"));
        }
    }
}
