package dev.deskhand.browser.cdp;

import java.io.IOException;
import java.util.function.Consumer;

/** A way to exchange whole messages with a browser. */
interface CdpTransport extends AutoCloseable {
    /** Starts to deliver messages, one at a time, and then tells of the end. */
    void start(Consumer<byte[]> receiver, Runnable ended);

    /** May block for as long as the browser does not read. */
    void send(byte[] message) throws IOException;

    @Override
    void close();
}
