package dev.deskhand.iii.bus;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One WebSocket to the engine, from its opening until it is lost. Messages are taken in order, on the socket's thread. */
final class EngineConnection implements WebSocket.Listener {
    private static final int MAX_MESSAGE_CHARS = 64 << 20;
    private static final Duration HANDSHAKE = Duration.ofSeconds(10);

    private final BiConsumer<EngineConnection, JsonNode> receiver;
    private final Duration silence;
    private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final ReentrantLock sending = new ReentrantLock(true);
    private StringBuilder partial = new StringBuilder();
    private volatile long heardNanos = System.nanoTime();

    /** {@code silence} is how long the engine may say nothing, or take nothing, before it counts as gone. */
    EngineConnection(BiConsumer<EngineConnection, JsonNode> receiver, Duration silence) {
        this.receiver = receiver;
        this.silence = silence;
    }

    /** Tells whether it opened; if not, it is lost. */
    boolean open(HttpClient client, URI url) {
        try {
            socket.complete(client.newWebSocketBuilder()
                    .connectTimeout(HANDSHAKE)
                    .buildAsync(url, this)
                    .join());
            return true;
        } catch (CompletionException e) {
            lost.complete(requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
            return false;
        }
    }

    /** Completes with the cause. */
    CompletableFuture<String> lost() {
        return lost;
    }

    /** Pings until the line is lost, and returns the cause. */
    String keep() {
        while (!Deadline.after(silence.dividedBy(3)).completes(lost)) {
            if (System.nanoTime() - heardNanos > silence.toNanos()) {
                drop("it has been silent for " + silence.toSeconds() + " s");
            } else {
                transmit(open -> open.sendPing(ByteBuffer.allocate(0)));
            }
        }
        drop("");
        return lost.join();
    }

    /** A message that cannot be sent loses the line, which is how its sender comes to know. */
    void send(JsonNode message) {
        String text = Texts.wellFormed(Json.write(message));
        transmit(open -> open.sendText(text, true));
    }

    void drop(String why) {
        lost.complete(why);
        var _ = socket.thenAccept(WebSocket::abort);
    }

    private void transmit(Function<WebSocket, CompletableFuture<?>> frame) {
        sending.lock();
        try {
            if (!lost.isDone()) {
                CompletableFuture<?> sent = frame.apply(socket.join());
                if (!sent.isDone()) {
                    var _ = Deadline.after(silence).completes(sent);
                }
                if (!sent.isDone() || sent.isCompletedExceptionally()) {
                    drop("it takes no more messages");
                }
            }
        } finally {
            sending.unlock();
        }
    }

    @Override
    public void onOpen(WebSocket opened) {
        socket.complete(opened);
        opened.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
        heardNanos = System.nanoTime();
        if (partial.append(data).length() > MAX_MESSAGE_CHARS) {
            drop("it sent a message over 64 MiB");
        } else if (last) {
            String text = partial.toString();
            partial = new StringBuilder();
            try {
                receiver.accept(this, Json.parse(text));
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(EngineConnection.class)
                        .warn(
                                "Skipped a message of the engine ({})",
                                e.getClass().getSimpleName());
            }
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onPing(WebSocket from, ByteBuffer data) {
        return onPong(from, data);
    }

    @Override
    public @Nullable CompletionStage<?> onPong(WebSocket from, ByteBuffer data) {
        heardNanos = System.nanoTime();
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        lost.complete("it closed the connection");
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        lost.complete(error.getClass().getSimpleName());
    }
}
