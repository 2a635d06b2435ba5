package dev.deskhand.server.http;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.slf4j.LoggerFactory;

/** Our end of a WebSocket whose peer sends only text. A subclass must be public, since Jetty calls it by reflection. */
public abstract class ServerWebSocket extends Session.Listener.AbstractAutoDemanding {
    /** A peer that lets this many messages pile up unread is dropped. */
    private static final int MAX_UNSENT = 256;

    /** Sets the largest message that is taken, and the largest frame that is sent whole. */
    protected final void limit(int receivedBytes, int frameBytes) {
        getSession().setMaxTextMessageSize(receivedBytes);
        getSession().setMaxBinaryMessageSize(1);
        getSession().setMaxOutgoingFrames(MAX_UNSENT);
        getSession().setMaxFrameSize(frameBytes);
    }

    /** The future ends, never badly, once the text is written or the peer has gone. */
    public final CompletableFuture<?> sendText(String text) {
        return write(done -> getSession().sendText(text, done));
    }

    public final CompletableFuture<?> sendBinary(ByteBuffer bytes) {
        return write(done -> getSession().sendBinary(bytes, done));
    }

    @Override
    public final void onWebSocketError(Throwable cause) {
        LoggerFactory.getLogger(getClass()).debug("A connection broke", cause);
    }

    private CompletableFuture<?> write(Consumer<Callback> writing) {
        var written = new CompletableFuture<Boolean>();
        writing.accept(Callback.from(() -> written.complete(true), _ -> {
            getSession().disconnect();
            written.complete(false);
        }));
        return written;
    }
}
