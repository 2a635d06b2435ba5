package dev.deskhand.drivers.x11.server;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Packet;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The events of one kind that have come since this was made, for one thread to take in order. */
public final class Events implements AutoCloseable {
    private static final int MAX_KEPT = 256;

    private final Connection connection;
    private final Cancellation.Registration listening;
    private final ArrayDeque<Packet> kept = new ArrayDeque<>();
    private CompletableFuture<Boolean> arrival = new CompletableFuture<>();

    Events(Connection connection, Predicate<Packet> wanted) {
        this.connection = connection;
        listening = connection.listen(event -> {
            if (wanted.test(event)) {
                add(event);
            }
        });
    }

    /** The next one, or nothing when time is up. */
    public Optional<Packet> poll(Deadline deadline) {
        CompletableFuture<Boolean> arrived = arrival();
        var _ = deadline.completes(CompletableFuture.anyOf(arrived, connection.lost()));
        // Also unhooks the wait from the connection's future.
        arrived.complete(false);
        if (connection.lost().isDone()) {
            throw connection.lost().join();
        }
        return next();
    }

    public Packet take(Deadline deadline, String activity) {
        return poll(deadline).orElseThrow(() -> deadline.timeout(activity));
    }

    @Override
    public void close() {
        listening.close();
    }

    private synchronized void add(Packet event) {
        if (kept.size() < MAX_KEPT) {
            kept.add(event);
        }
        arrival.complete(true);
    }

    private synchronized CompletableFuture<Boolean> arrival() {
        arrival = kept.isEmpty() ? new CompletableFuture<>() : CompletableFuture.completedFuture(true);
        return arrival;
    }

    private synchronized Optional<Packet> next() {
        return Optional.ofNullable(kept.poll());
    }
}
