package dev.deskhand.browser.engine;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/** Wakes those who wait for a condition whenever what it reads has changed. */
public final class Signal {
    /** Some conditions also come true by the passing of time. */
    private static final Duration RECHECK = Duration.ofMillis(200);

    private final AtomicReference<CompletableFuture<Boolean>> next = new AtomicReference<>(new CompletableFuture<>());

    public void fire() {
        requireNonNull(next.getAndSet(new CompletableFuture<>())).complete(true);
    }

    /** Tells whether the condition came true in time. Throws only when cancelled. */
    public boolean until(BooleanSupplier condition, Deadline deadline) {
        while (true) {
            CompletableFuture<Boolean> change = requireNonNull(next.get());
            if (condition.getAsBoolean()) {
                return true;
            } else if (deadline.expired()) {
                return false;
            }
            var _ = deadline.within(RECHECK).completes(change);
        }
    }
}
