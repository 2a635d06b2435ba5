package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/** Wakes those who wait for a server to say something. */
final class Pulse {
    /** Some conditions come true by time alone. */
    private static final Duration RECHECK = Duration.ofMillis(50);

    private final AtomicReference<CompletableFuture<Boolean>> next = new AtomicReference<>(new CompletableFuture<>());

    void beat() {
        next.getAndSet(new CompletableFuture<>()).complete(true);
    }

    /** Whether the condition came true in time. Throws when the call is cancelled or the server ends. */
    boolean until(BooleanSupplier condition, LspConnection connection, Deadline deadline) {
        while (true) {
            CompletableFuture<Boolean> beat = requireNonNull(next.get());
            if (condition.getAsBoolean()) {
                return true;
            } else if (deadline.expired()) {
                return false;
            }
            var _ = connection.arrives(beat, deadline.within(RECHECK));
        }
    }
}
