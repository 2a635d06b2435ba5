package dev.deskhand.desktop.wait;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;

/** How a wait says that its time ran out. */
final class WaitTimeouts {
    private WaitTimeouts() {}

    /** {@code found} says how things stand instead. */
    static Failure after(Deadline patience, String found) {
        return new Failure(
                        Code.TIMEOUT,
                        "after " + patience.limit().toMillis() + " ms " + found,
                        "look at the screen, or wait longer with timeout_ms")
                .with("timed_out", true);
    }
}
