package dev.deskhand.drivers.linux.system;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** Sends in order without ever waiting. What a slow peer does not take at once is kept, and offered again. */
public final class SocketSendQueue {
    private static final long MAX_KEPT_BYTES = 32 << 20;
    private static final long RETRY_NANOS = 2_000_000;

    private final StreamSocket socket;
    private final ArrayDeque<byte[]> kept = new ArrayDeque<>();
    private long keptBytes;
    private int sentOfFirst;

    public SocketSendQueue(StreamSocket socket) {
        this.socket = socket;
    }

    public synchronized void send(byte[] bytes) {
        boolean idle = kept.isEmpty();
        kept.add(bytes);
        keptBytes += bytes.length;
        if (keptBytes > MAX_KEPT_BYTES) {
            socket.shutdown();
        } else if (idle && !flush()) {
            Thread.ofPlatform().daemon().name("socket-backlog").start(() -> {
                while (!flush()) {
                    LockSupport.parkNanos(RETRY_NANOS);
                }
            });
        }
    }

    /** Sends a descriptor with the bytes now, or nothing at all, since its owner may close it at any time. */
    public synchronized boolean trySend(byte[] bytes, FileDescriptorHandle passed) {
        try {
            int sent = kept.isEmpty() && socket.passesDescriptors() ? socket.send(bytes, 0, passed) : 0;
            if (sent > 0 && sent < bytes.length) {
                send(Arrays.copyOfRange(bytes, sent, bytes.length));
            }
            return sent > 0;
        } catch (IOException _) {
            return false;
        }
    }

    private synchronized boolean flush() {
        try {
            while (!kept.isEmpty()) {
                int sent = socket.send(kept.getFirst(), sentOfFirst, null);
                if (sent == 0) {
                    return false;
                }
                sentOfFirst += sent;
                if (sentOfFirst == kept.getFirst().length) {
                    keptBytes -= kept.removeFirst().length;
                    sentOfFirst = 0;
                }
            }
        } catch (IOException _) {
            // The reading thread then finds the connection closed, and tells everyone who waits.
            socket.shutdown();
            kept.clear();
            keptBytes = 0;
            sentOfFirst = 0;
        }
        return true;
    }
}
