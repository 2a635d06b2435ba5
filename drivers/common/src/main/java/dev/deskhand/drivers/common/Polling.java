package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Waits for states that a system announces no change of. */
public final class Polling {
    private static final Duration FIRST_PAUSE = Duration.ofNanos(50_000);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(20);

    private Polling() {}

    /** Whether the condition came true within {@code patience}. Throws if the deadline ends first. */
    public static boolean until(Duration patience, Deadline deadline, BooleanSupplier condition) {
        Deadline limit = Deadline.after(patience);
        for (long pause = FIRST_PAUSE.toNanos();
                !condition.getAsBoolean();
                pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
            if (limit.expired()) {
                return false;
            }
            deadline.sleep(Duration.ofNanos(pause), "waiting for the desktop");
        }
        return true;
    }

    /** A modifier that a person holds would turn our text into shortcuts, and releasing it for them can leave it stuck. */
    public static void awaitModifiersReleased(Deadline deadline, BooleanSupplier noneIsDown) {
        if (!until(Duration.ofSeconds(1), deadline, noneIsDown)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "a modifier key is being held down on this desktop, so no key or button was pressed",
                    "try again when it is released; if it is stuck, ask the user to tap it");
        }
    }

    /** Completes once a reading differs from the present one or fails. It stops looking when the deadline ends. */
    public static CompletableFuture<?> nextChange(Function<Deadline, ?> reading, Deadline deadline) {
        Object before = reading.apply(deadline);
        var changed = new CompletableFuture<Boolean>();
        Thread.ofVirtual().name("change-watch").start(() -> {
            try {
                do {
                    deadline.sleep(Duration.ofMillis(50), "waiting for a change");
                } while (before.equals(reading.apply(deadline)));
                changed.complete(true);
            } catch (Failure _) {
                if (!deadline.expired()) {
                    changed.complete(true);
                }
            }
        });
        return changed;
    }
}
