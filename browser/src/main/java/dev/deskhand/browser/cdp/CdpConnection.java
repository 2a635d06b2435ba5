package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Matches a browser's answers to commands, and hands each event to its session's listener. */
final class CdpConnection implements AutoCloseable {
    private static final Pattern ANSWER_START = Pattern.compile("\\{\"id\":(\\d+)");

    private record Pending(String session, CompletableFuture<JsonNode> answer) {}

    private final CdpTransport transport;
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, Pending> pending = new ConcurrentHashMap<>();
    private final Map<String, BiConsumer<String, JsonNode>> listeners = new ConcurrentHashMap<>();
    private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread writer;

    CdpConnection(CdpTransport transport) {
        this.transport = transport;
        // A stopped browser fills its pipe, and no caller may hang on that.
        writer = Thread.ofPlatform().daemon().name("browser-writer").start(this::write);
        transport.start(this::receive, this::end);
    }

    /** The browser itself. */
    CdpSession root() {
        return new CdpSession(this, "");
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    CompletableFuture<JsonNode> send(String session, String method, ObjectNode params) {
        long id = lastId.incrementAndGet();
        ObjectNode message = Json.object().put("id", id).put("method", method).set("params", params);
        if (!session.isEmpty()) {
            message.put("sessionId", session);
        }
        var answer = new CompletableFuture<JsonNode>();
        pending.put(id, new Pending(session, answer));
        if (ended.isDone()) {
            end();
        } else {
            outgoing.add(Json.write(message).getBytes(UTF_8));
        }
        return answer;
    }

    /** The listener runs on the reading thread, so it may send but never wait. */
    void listen(String session, BiConsumer<String, JsonNode> listener) {
        listeners.put(session, listener);
    }

    /** Fails what a session that has ended will never answer. */
    void forget(String session, Failure why) {
        listeners.remove(session);
        pending.values().removeIf(one -> one.session.equals(session) && one.answer.completeExceptionally(why));
    }

    private void write() {
        try {
            while (!ended.isDone()) {
                transport.send(outgoing.take());
            }
        } catch (IOException | InterruptedException _) {
            end();
        }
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
            Pending asked = start.lookingAt() ? pending.remove(Long.parseLong(start.group(1))) : null;
            if (asked != null) {
                asked.answer.completeExceptionally(
                        new Failure(Code.TOO_LARGE, "the browser's answer is over 64 MiB", "ask for a smaller part"));
            }
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(CdpConnection.class).warn("A browser event could not be handled", bug);
        }
    }

    private void settle(long id, JsonNode message) {
        Pending asked = pending.remove(id);
        if (asked == null) {
            return;
        } else if (!message.has("error")) {
            asked.answer.complete(message.path("result"));
            return;
        }
        String error = message.path("error").path("message").asString("");
        boolean gone = Stream.of(
                        "context was destroyed",
                        "Cannot find context",
                        "Could not find object",
                        "navigated or closed",
                        "No frame for given id",
                        "Session with given id not found",
                        "Not attached to an active page")
                .anyMatch(error::contains);
        asked.answer.completeExceptionally(gone ? BrowserFailures.destroyed() : BrowserFailures.protocol(error));
    }

    private void end() {
        ended.complete(true);
        pending.values()
                .removeIf(one -> one.answer.completeExceptionally(BrowserFailures.closed("the browser has ended")));
    }

    @Override
    public void close() {
        end();
        writer.interrupt();
        transport.close();
    }
}
