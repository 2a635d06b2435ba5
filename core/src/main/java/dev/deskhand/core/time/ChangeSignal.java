package dev.deskhand.core.time;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Wakes those who wait for the next time that something changes. */
public final class ChangeSignal {
    private CompletableFuture<Boolean> next = new CompletableFuture<>();

    /** Completes at the next change. Take it before looking at the state, so that no change is missed. */
    public synchronized CompletableFuture<?> next() {
        if (next.isDone()) {
            next = new CompletableFuture<>();
        }
        return next;
    }

    public void raise() {
        CompletableFuture<Boolean> awaited;
        synchronized (this) {
            awaited = next;
        }
        awaited.complete(true);
    }

    /** For a condition that only a change makes true. */
    public boolean until(BooleanSupplier condition, Deadline deadline) {
        return until(condition, deadline.remaining(), deadline);
    }

    /**
     * Tells whether the condition came true in time. Throws only when cancelled, or when the condition does.
     *
     * @param recheck how often to look even without a change, since some conditions come true by time alone
     */
    public boolean until(BooleanSupplier condition, Duration recheck, Deadline deadline) {
        while (true) {
            CompletableFuture<?> change = next();
            if (condition.getAsBoolean()) {
                return true;
            } else if (deadline.expired()) {
                return false;
            }
            var _ = deadline.within(recheck).completes(change);
        }
    }
}
