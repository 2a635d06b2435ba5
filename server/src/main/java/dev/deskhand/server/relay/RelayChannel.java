package dev.deskhand.server.relay;

import dev.deskhand.core.time.Deadline;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Numbered frames on a socket. A relay numbers each line that it sends, and the runtime settles each with one frame of
 * that number, which is empty where no reply is due. So the relay knows what is in flight without reading any of it.
 * Every version must keep this layout, or a new one could not tell an old one to make way.
 */
final class RelayChannel implements AutoCloseable {
    /** The number of greetings and of notifications, which settle nothing. */
    static final int UNNUMBERED = 0;

    private static final int HEADER_BYTES = 8;

    record Frame(int number, byte[] bytes) {}

    private final SocketChannel channel;
    private final DataInputStream in;
    private final OutputStream out;

    RelayChannel(SocketChannel channel) {
        this.channel = channel;
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        out = new BufferedOutputStream(Channels.newOutputStream(channel));
    }

    /** Throws at the end of the stream, so half a frame is never acted on. */
    Frame read(int maxBytes) throws IOException {
        // Not readInt, whose first use generates classes.
        var header = ByteBuffer.allocate(HEADER_BYTES);
        in.readFully(header.array());
        int number = header.getInt();
        int length = header.getInt();
        if (length < 0 || length > maxBytes) {
            throw new IOException("a frame of " + length + " bytes");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return new Frame(number, bytes);
    }

    synchronized void write(int number, byte[] bytes) throws IOException {
        out.write(ByteBuffer.allocate(HEADER_BYTES)
                .putInt(number)
                .putInt(bytes.length)
                .array());
        out.write(bytes);
        out.flush();
    }

    /** Reads the first frame, and hangs up on a peer that sends none in time. */
    GreetingFields readGreeting(Duration patience) throws IOException {
        var greeted = new CompletableFuture<Boolean>();
        Thread.ofPlatform().daemon().start(() -> {
            if (!Deadline.after(patience).completes(greeted)) {
                close();
            }
        });
        try {
            return GreetingFields.decode(read(GreetingFields.MAX_BYTES).bytes());
        } finally {
            greeted.complete(true);
        }
    }

    void greet(GreetingFields fields) throws IOException {
        write(UNNUMBERED, fields.encode());
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException _) {
            // Nothing more can be done with it.
        }
    }
}
