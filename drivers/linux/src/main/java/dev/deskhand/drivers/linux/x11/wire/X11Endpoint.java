package dev.deskhand.drivers.linux.x11.wire;

import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Where an X server listens, and what it wants to be shown.
 *
 * @param name for messages
 * @param cookie the MIT-MAGIC-COOKIE-1, or no bytes; it is read afresh, since a restarted server has a new one
 */
public record X11Endpoint(String name, int screen, Connector socket, Supplier<byte[]> cookie) {
    /** May block. */
    public interface Connector {
        StreamSocket connect() throws IOException;
    }
}
