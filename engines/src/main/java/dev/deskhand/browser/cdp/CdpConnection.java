package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.PendingRequests;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Matches a browser's answers to commands, and hands each event to its session's listener. */
final class CdpConnection implements AutoCloseable {
    /** The detail of a failure whose awaited promise nothing can settle any more. */
    static final String PROMISE_COLLECTED = "promise_collected";

    private static final Pattern ANSWER_START = Pattern.compile("\\{\"id\":(\\d+)");
    private static final Pattern GONE = Pattern.compile("context was destroyed|Cannot find context"
            + "|Could not find object|navigated or closed|No frame for given id"
            + "|Session with given id not found|Not attached to an active page");

    private final CdpTransport transport;
    private final PendingRequests<JsonNode> pending = new PendingRequests<>();
    private final Map<Long, String> sessionOfCommand = new ConcurrentHashMap<>();
    private final Map<String, BiConsumer<String, JsonNode>> listeners = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    CdpConnection(CdpTransport transport) {
        this.transport = transport;
        transport.start(this::receive, this::end);
    }

    /** The browser itself. */
    CdpSession root() {
        return new CdpSession(this, "");
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    CompletableFuture<JsonNode> send(String session, CdpCommand command) {
        PendingRequests.Pending<JsonNode> asked = pending.open();
        sessionOfCommand.put(asked.id(), session);
        var _ = asked.reply().whenComplete((_, _) -> sessionOfCommand.remove(asked.id()));
        ObjectNode message = Json.object()
                .put("id", asked.id())
                .put("method", command.method())
                .set("params", command.params());
        if (!ended.isDone()) {
            transport.send(Json.write(session.isEmpty() ? message : message.put("sessionId", session)));
        }
        return asked.reply();
    }

    /** The listener runs on the reading thread, so it may send but never wait. */
    void listen(String session, BiConsumer<String, JsonNode> listener) {
        listeners.put(session, listener);
    }

    /** Fails what a session that has ended will never answer. */
    void forget(String session, Failure why) {
        listeners.remove(session);
        sessionOfCommand.forEach((id, owner) -> {
            if (owner.equals(session)) {
                pending.fail(id, why);
            }
        });
    }

    private void receive(byte[] bytes) {
        try {
            JsonNode message = Json.MAPPER.readTree(bytes);
            if (message.has("id")) {
                settle(message.path("id").asLong(), message);
            } else {
                listeners
                        .getOrDefault(message.path("sessionId").asString(""), (_, _) -> {})
                        .accept(message.path("method").asString(""), message.path("params"));
            }
        } catch (JacksonException unreadable) {
            Matcher start = ANSWER_START.matcher(new String(bytes, 0, Math.min(bytes.length, 32), UTF_8));
            if (start.lookingAt()) {
                pending.fail(
                        Long.parseLong(start.group(1)),
                        new Failure(Code.TOO_LARGE, "the browser's answer is over 64 MiB", "ask for a smaller part"));
            }
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(CdpConnection.class).warn("A browser event could not be handled", bug);
        }
    }

    private void settle(long id, JsonNode message) {
        if (!message.has("error")) {
            pending.complete(id, message.path("result"));
            return;
        }
        String error = message.at("/error/message").asString("");

        Failure failure = GONE.matcher(error).find() ? BrowserFailures.destroyed() : BrowserFailures.protocol(error);
        pending.fail(id, error.contains("Promise was collected") ? failure.with(PROMISE_COLLECTED, true) : failure);
    }

    private void end() {
        ended.complete(true);
        pending.close(BrowserFailures.closed("the browser has ended"));
    }

    @Override
    public void close() {
        end();
        transport.close();
    }
}
