package dev.deskhand.app.runtime;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.toolbox.CallEventInterceptor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Gives memory back after a burst of work. The collector shrinks the heap only in a full collection. */
final class IdleHeapTrimmer {
    private static final double TOLERATED_GROWTH = 1.2;

    private final AtomicBoolean busy = new AtomicBoolean();
    private final long settledBytes = Runtime.getRuntime().totalMemory();
    private boolean worked;

    IdleHeapTrimmer(EventPublisher events) {
        var _ = events.subscribe(event -> busy.compareAndSet(false, event.type().equals(CallEventInterceptor.TYPE)));
    }

    /** Collects once per burst, and only after a whole tick without a call, so that the pause delays none. */
    void tick() {
        if (busy.getAndSet(false)) {
            worked = true;
        } else if (worked && Runtime.getRuntime().totalMemory() > settledBytes * TOLERATED_GROWTH) {
            worked = false;
            System.gc();
        }
    }
}
