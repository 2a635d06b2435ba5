package dev.deskhand.codex.appserver;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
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

    private static final Map<String, Class<? extends ThreadListener.Event>> EVENTS = Map.of(
            "turn/started",
            ThreadListener.TurnStarted.class,
            "turn/completed",
            ThreadListener.TurnCompleted.class,
            "turn/plan/updated",
            ThreadListener.PlanUpdated.class);

    /** Codex leaves out, or sends null for, whatever does not apply. */
    private static final JsonMapper DECODER = Json.MAPPER
            .rebuild()
            .withConfigOverride(
                    String.class, texts -> texts.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(
                    List.class, lists -> lists.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .build();

    private final JsonLinesProcess lines;
    private final PendingRequests<JsonNode> pending = new PendingRequests<>();
    private final Map<String, ThreadListener> listeners = new ConcurrentHashMap<>();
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

    /** The result, within 30 seconds. An error reply is {@code codex_refused}, caused by an {@link RpcError}. */
    JsonNode call(String method, ObjectNode params, Deadline deadline) {
        deadline.checkCancelled();
        try {
            return send(method, params).await(deadline.within(REQUEST_LIMIT), "waiting for Codex to answer " + method);
        } catch (RpcError error) {
            String said = Texts.oneLine(Texts.cut(String.valueOf(error.getMessage()), 500));
            throw new Failure(Code.CODEX_REFUSED, "Codex refused " + method + ": " + said, "mend what it names", error);
        }
    }

    PendingRequests.Pending<JsonNode> send(String method, ObjectNode params) {
        var request = pending.open();
        if (!request.reply().isDone()) {
            lines.send(
                    Json.object().put("id", request.id()).put("method", method).set("params", params));
        }
        return request;
    }

    /** The rows of a paged listing. A page is asked for only when the one before has been used up. */
    <T> Stream<T> rows(String method, ObjectNode params, Class<T> type, Deadline deadline) {
        var cursors = new HashSet<String>();
        Stream<JsonNode> pages = Stream.iterate(call(method, params, deadline), Objects::nonNull, page -> {
            String cursor = page.path("nextCursor").stringValue("");
            return cursor.isEmpty() ? null : call(method, params.deepCopy().put("cursor", cursor), deadline);
        });
        return pages.flatMap(page -> {
            if (!page.path("data").isArray()
                    || !cursors.add(page.path("nextCursor").stringValue(""))) {
                throw new Failure(
                        Code.PROTOCOL_ERROR, "Codex sent a page with no rows or a repeated cursor", "update Codex");
            }
            return page.path("data").valueStream().map(row -> decode(row, type));
        });
    }

    static <T> T decode(JsonNode value, Class<T> type) {
        try {
            return type == CodexThread.class
                    ? type.cast(CodexThread.read(value.asObject()))
                    : DECODER.treeToValue(value.asObject(), type);
        } catch (JacksonException e) {
            String why = Texts.oneLine(Texts.cut(e.getOriginalMessage(), 200));
            throw new Failure(Code.PROTOCOL_ERROR, "Codex sent something unreadable: " + why, "update Deskhand", e);
        }
    }

    public Cancellation.Registration listen(String threadId, ThreadListener listener) {
        listeners.put(threadId, listener);
        if (ended.isDone() && listeners.remove(threadId, listener)) {
            listener.on(new ThreadListener.Lost(ended.join()));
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
            pending.close(failure);
            for (String thread : List.copyOf(listeners.keySet())) {
                Optional.ofNullable(listeners.remove(thread))
                        .ifPresent(listener -> listener.on(new ThreadListener.Lost(failure)));
            }
        }
        lines.close();
    }

    @Override
    public void close() {
        fail("Deskhand closed its connection to Codex");
    }

    private void receive(ObjectNode message) {
        String method = message.path("method").stringValue("");
        JsonNode params = message.path("params");
        ThreadListener listener = listeners.get(params.path("threadId").stringValue(""));
        long id = message.path("id").longValue(-1);
        if (message.has("error")) {
            String said = message.at("/error/message").stringValue("no reason given");
            pending.fail(id, new RpcError(message.at("/error/code").intValue(0), said));
        } else if (method.isEmpty()) {
            pending.complete(id, message.path("result"));
        } else if (message.has("id")) {
            answer(Json.object().set("id", message.path("id")), method, params, listener);
        } else if (listener != null && EVENTS.containsKey(method)) {
            listener.on(decode(params, EVENTS.get(method)));
        }
    }

    private void answer(ObjectNode reply, String method, JsonNode params, @Nullable ThreadListener listener) {
        var refusal = new RpcError(RpcError.METHOD_NOT_FOUND, "nobody is here to answer " + method);
        CompletableFuture<ThreadListener.ToolAnswer> answered = listener != null && method.equals("item/tool/call")
                ? listener.answer(decode(params, ThreadListener.ToolCall.class))
                : CompletableFuture.failedFuture(refusal);
        var _ = answered.whenComplete((answer, problem) -> {
            if (problem == null) {
                reply.putObject("result")
                        .put("success", answer.success())
                        .putArray("contentItems")
                        .addObject()
                        .put("type", "inputText")
                        .put("text", Texts.wellFormed(answer.text()));
            } else {
                reply.set("error", refusal.toJson());
            }
            lines.send(reply);
        });
    }
}
