package dev.deskhand.server.console;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** One page's WebSocket. It is public only because Jetty calls it by reflection. */
public final class ConsoleWebSocket implements Session.Listener.AutoDemanding {
    private static final int MAX_MESSAGE_BYTES = 256 << 10;

    /** A page that lets this many replies pile up unread is dropped. */
    private static final int MAX_UNSENT = 256;

    private record SessionSender(Session session) implements ConsoleSender {
        @Override
        public CompletableFuture<?> send(Object message) {
            return write(done -> session.sendText(Texts.wellFormed(Json.write(message)), done));
        }

        @Override
        public CompletableFuture<?> sendPicture(byte[] bytes) {
            return write(done -> session.sendBinary(ByteBuffer.wrap(bytes), done));
        }

        private CompletableFuture<?> write(Consumer<Callback> writing) {
            var written = new CompletableFuture<Boolean>();
            writing.accept(Callback.from(() -> written.complete(true), _ -> {
                session.disconnect();
                written.complete(false);
            }));
            return written;
        }
    }

    private final Function<ConsoleSender, ConsoleConnection> welcome;
    private volatile @Nullable Session session;
    private volatile @Nullable ConsoleConnection connection;

    ConsoleWebSocket(Function<ConsoleSender, ConsoleConnection> welcome) {
        this.welcome = welcome;
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        opened.setMaxTextMessageSize(MAX_MESSAGE_BYTES);
        opened.setMaxBinaryMessageSize(1);
        opened.setMaxOutgoingFrames(MAX_UNSENT);
        opened.setMaxFrameSize(EncodedPicture.MAX_BYTES);
        session = opened;
        connection = welcome.apply(new SessionSender(opened));
    }

    @Override
    public void onWebSocketText(String message) {
        try {
            requireNonNull(connection).receive(message);
        } catch (JacksonException _) {
            requireNonNull(session).close(StatusCode.BAD_PAYLOAD, "a message is not JSON", Callback.NOOP);
        }
    }

    @Override
    public void onWebSocketError(Throwable cause) {
        LoggerFactory.getLogger(ConsoleWebSocket.class).debug("A console's connection broke", cause);
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
        ConsoleConnection ended = connection;
        if (ended != null) {
            ended.close();
        }
        done.succeed();
    }
}
