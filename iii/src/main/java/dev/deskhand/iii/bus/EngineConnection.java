package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One WebSocket to the engine, with the calls that await an answer on it. */
final class EngineConnection {
    private static final int MAX_MESSAGE_BYTES = 64 << 20;
    private static final Duration HANDSHAKE = Duration.ofSeconds(10);

    private final WebSocketClient socket;

    /** The engine wants a UUID for each call. Its random lower half is the key here. */
    private final PendingRequests<JsonNode> calls = new PendingRequests<>();

    EngineConnection(URI url) throws IOException {
        socket = WebSocketClient.connect(url, null, MAX_MESSAGE_BYTES, Deadline.after(HANDSHAKE));
        var _ = socket.closed()
                .thenRun(() -> calls.close(
                        new BusError(BusError.UNANSWERED, "the connection to the engine was lost during the call")));
    }

    /** Hands on, in order, all but the answers to calls. After {@code silence} the engine counts as gone. */
    void listen(Consumer<JsonNode> receiver, Duration silence) {
        socket.keepAlive(silence.dividedBy(3), silence);
        socket.listen((bytes, text) -> {
            try {
                if (text) {
                    receive(Json.MAPPER.readTree(bytes), receiver);
                }
            } catch (RuntimeException e) {
                String kind = e.getClass().getSimpleName();
                LoggerFactory.getLogger(EngineConnection.class).warn("Skipped a message of the engine ({})", kind);
            }
        });
    }

    JsonNode call(ObjectNode invocation, String function, Deadline deadline) {
        var id = UUID.randomUUID();
        CompletableFuture<JsonNode> reply =
                calls.open(id.getLeastSignificantBits()).reply();
        try {
            send(invocation.put("invocation_id", id.toString()));
            if (!deadline.completes(reply)) {
                throw new BusError(BusError.UNANSWERED, function + " did not answer in time");
            }
            return deadline.await(reply, "calling " + function);
        } finally {
            reply.cancel(false);
        }
    }

    void send(JsonNode message) {
        socket.send(Texts.wellFormed(Json.write(message)));
    }

    /** Completes with the cause. */
    CompletableFuture<String> closed() {
        return socket.closed();
    }

    void close() {
        socket.close();
    }

    private void receive(JsonNode message, Consumer<JsonNode> receiver) {
        if (!message.path("type").asString("").equals("invocationresult")) {
            receiver.accept(message);
            return;
        }
        long id = UUID.fromString(message.path("invocation_id").asString("")).getLeastSignificantBits();
        var _ = message.hasNonNull("error")
                ? calls.fail(id, BusError.in(message))
                : calls.complete(id, message.path("result"));
    }
}
