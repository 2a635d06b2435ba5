package dev.deskhand.drivers.linux.x11.server;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The events of one kind that have come since this was made, for one thread to take in order. */
public final class X11EventQueue implements AutoCloseable {
    private static final int MAX_KEPT = 256;

    private final X11Connection connection;
    private final Cancellation.Registration listening;
    private final ArrayDeque<X11Packet> kept = new ArrayDeque<>();
    private final ChangeSignal arrived = new ChangeSignal();

    X11EventQueue(X11Connection connection, Predicate<X11Packet> wanted) {
        this.connection = connection;
        listening = connection.listen(event -> {
            if (wanted.test(event)) {
                add(event);
            }
        });
    }

    /** The next one, or nothing when time is up. */
    public Optional<X11Packet> poll(Deadline deadline) {
        CompletableFuture<?> arrival = arrived.next();
        if (isEmpty()) {
            var _ = deadline.completes(CompletableFuture.anyOf(arrival, connection.lost()));
            // Unhooks the wait from the connection's future.
            arrived.raise();
        }
        if (connection.lost().isDone()) {
            throw connection.lost().join();
        }
        return next();
    }

    public X11Packet take(Deadline deadline, String activity) {
        return poll(deadline).orElseThrow(() -> deadline.timeout(activity));
    }

    @Override
    public void close() {
        listening.close();
    }

    private synchronized void add(X11Packet event) {
        if (kept.size() < MAX_KEPT) {
            kept.add(event);
        }
        arrived.raise();
    }

    private synchronized boolean isEmpty() {
        return kept.isEmpty();
    }

    private synchronized Optional<X11Packet> next() {
        return Optional.ofNullable(kept.poll());
    }
}
