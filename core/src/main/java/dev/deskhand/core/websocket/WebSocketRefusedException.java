package dev.deskhand.core.websocket;

import java.io.IOException;

/** A server answered the request for a WebSocket with an ordinary HTTP status. */
public final class WebSocketRefusedException extends IOException {
    private final int status;

    WebSocketRefusedException(int status) {
        super("it answers HTTP " + status);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
