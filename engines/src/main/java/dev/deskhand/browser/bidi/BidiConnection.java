package dev.deskhand.browser.bidi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Matches Firefox's answers to commands, and hands its events to one listener. */
final class BidiConnection implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 256 << 20;
    private static final Pattern ANSWER_START = Pattern.compile("\\{\"type\":\"\\w+\",\"id\":(\\d+)");
    private static final Pattern GONE = Pattern.compile(
            "^no such (frame|handle|node)|destroyed|[Dd]iscarded|no longer (exists|active)|InactiveActor");

    private final WebSocketClient socket;
    private final PendingRequests<JsonNode> pending = new PendingRequests<>();

    private BidiConnection(WebSocketClient socket) {
        this.socket = socket;
        var _ = socket.closed().thenRun(() -> pending.close(BrowserFailures.closed("the browser has ended")));
    }

    static BidiConnection open(URI address, Deadline deadline) throws IOException {
        return new BidiConnection(WebSocketClient.connect(address, null, MAX_MESSAGE_BYTES, deadline));
    }

    /** The listener runs on the reading thread, so it may send but never wait. */
    void listen(BiConsumer<String, JsonNode> listener) {
        socket.listen((message, _) -> receive(message, listener));
    }

    CompletableFuture<String> ended() {
        return socket.closed();
    }

    CompletableFuture<JsonNode> send(BidiCommand command) {
        PendingRequests.Pending<JsonNode> asked = pending.open();
        socket.send(Json.write(Json.object()
                .put("id", asked.id())
                .put("method", command.method())
                .set("params", command.params())));
        return asked.reply();
    }

    JsonNode call(BidiCommand command, Deadline deadline) {
        deadline.checkCancelled();
        CompletableFuture<JsonNode> answer = send(command);
        try {
            return deadline.await(answer, "waiting for the browser to answer");
        } finally {
            answer.cancel(false);
        }
    }

    /** Sends a command whose answer changes nothing for us. */
    void tell(BidiCommand command) {
        var _ = send(command).cancel(false);
    }

    private void receive(byte[] bytes, BiConsumer<String, JsonNode> listener) {
        try {
            JsonNode message = Json.MAPPER.readTree(bytes);
            switch (message.path("type").asString("")) {
                case "event" -> listener.accept(message.path("method").asString(""), message.path("params"));
                case "success" -> pending.complete(message.path("id").asLong(), message.path("result"));
                default -> pending.fail(message.path("id").asLong(0), failureOf(message));
            }
        } catch (JacksonException unreadable) {
            Matcher start = ANSWER_START.matcher(new String(bytes, 0, Math.min(bytes.length, 48), UTF_8));
            if (start.lookingAt()) {
                pending.fail(
                        Long.parseLong(start.group(1)),
                        new Failure(Code.TOO_LARGE, "the browser's answer is over 64 MiB", "ask for a smaller part"));
            }
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(BidiConnection.class).warn("A browser event could not be handled", bug);
        }
    }

    private static Failure failureOf(JsonNode message) {
        String error = message.path("error").asString("") + ": "
                + message.path("message").asString("");
        return GONE.matcher(error).find()
                ? BrowserFailures.destroyed()
                : BrowserFailures.protocol(Texts.cut(error, 500));
    }

    @Override
    public void close() {
        socket.close();
    }
}
