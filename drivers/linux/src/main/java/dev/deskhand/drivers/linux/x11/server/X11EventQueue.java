package dev.deskhand.drivers.linux.x11.server;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Predicate;

/** The events of one kind that have come since this was made, for one thread to take in order. */
public final class X11EventQueue implements AutoCloseable {
    private static final int MAX_KEPT = 256;
    private static final Duration LOOK_FOR_LOSS = Duration.ofMillis(50);

    private final X11Connection connection;
    private final Cancellation.Registration listening;
    private final Queue<X11Packet> kept = new ArrayBlockingQueue<>(MAX_KEPT);
    private final ChangeSignal arrived = new ChangeSignal();

    X11EventQueue(X11Connection connection, Predicate<X11Packet> wanted) {
        this.connection = connection;
        listening = connection.listen(event -> {
            if (wanted.test(event)) {
                kept.offer(event);
                arrived.raise();
            }
        });
    }

    /** The next one, or nothing when time is up. */
    public Optional<X11Packet> poll(Deadline deadline) {
        arrived.until(() -> !kept.isEmpty() || connection.lost().isDone(), LOOK_FOR_LOSS, deadline);
        if (connection.lost().isDone()) {
            throw connection.lost().join();
        }
        return Optional.ofNullable(kept.poll());
    }

    public X11Packet take(Deadline deadline, String activity) {
        return poll(deadline).orElseThrow(() -> deadline.timeout(activity));
    }

    @Override
    public void close() {
        listening.close();
    }
}
