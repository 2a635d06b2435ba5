package dev.deskhand.bench.soak;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Lets time pass. */
final class Pause {
    private Pause() {}

    static void of(Duration length) {
        var _ = Deadline.after(length).completes(new CompletableFuture<>());
    }
}
