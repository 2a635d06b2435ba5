package dev.deskhand.server.console;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.server.http.ServerWebSocket;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** One page's WebSocket. */
public final class ConsoleWebSocket extends ServerWebSocket {
    private static final int MAX_MESSAGE_BYTES = 256 << 10;

    private final Function<ConsoleWebSocket, ConsoleConnection> welcome;
    private volatile @Nullable ConsoleConnection connection;

    ConsoleWebSocket(Function<ConsoleWebSocket, ConsoleConnection> welcome) {
        this.welcome = welcome;
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        super.onWebSocketOpen(opened);
        limit(MAX_MESSAGE_BYTES, EncodedPicture.MAX_BYTES);
        connection = welcome.apply(this);
    }

    @Override
    public void onWebSocketText(String message) {
        try {
            requireNonNull(connection).receive(message);
        } catch (JacksonException _) {
            getSession().close(StatusCode.BAD_PAYLOAD, "a message is not JSON", Callback.NOOP);
        }
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
        Optional.ofNullable(connection).ifPresent(ConsoleConnection::close);
        done.succeed();
    }

    CompletableFuture<?> send(Object message) {
        return sendText(Texts.wellFormed(Json.write(message)));
    }
}
