package dev.deskhand.drivers.linux.x11.wire;

import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;

/** Where an X server listens, and what it wants to be shown. */
public interface X11Endpoint {
    /** For messages. */
    String name();

    int screen();

    /** May block. */
    StreamSocket connect() throws IOException;

    /** The MIT-MAGIC-COOKIE-1, or no bytes. It is read afresh, since a restarted server has a new one. */
    byte[] cookie();
}
