package dev.deskhand.browser.cdp;

import java.util.function.Consumer;

/** A way to exchange whole messages with a browser. */
interface CdpTransport extends AutoCloseable {
    /** Starts to deliver messages, one at a time, and then tells of the end. */
    void start(Consumer<byte[]> receiver, Runnable ended);

    /** Never waits, since a stopped browser reads nothing. A message that cannot be sent ends the transport. */
    void send(String message);

    @Override
    void close();
}
