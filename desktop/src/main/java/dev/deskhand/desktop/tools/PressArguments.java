package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.desktop.driver.Gesture;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The arguments that say how long and how often a key or a button is pressed. */
record PressArguments(
        @Arg(value = "Keep it down this long", min = 1, max = MAX_HOLD_MS) @Nullable
        Integer holdMs,

        @Arg(min = 1, max = 500, orElse = "1") int repeat) {
    static final int MAX_HOLD_MS = 100_000;

    /** Throws if the call's time would run out half-way. */
    Gesture applyTo(Gesture gesture, ActionArguments acting) {
        long once = (holdMs == null ? Gesture.PRESS.toMillis() : holdMs) + Gesture.PRESS.toMillis();
        int limit = acting.common().limits().timeoutMs();
        if ((holdMs != null || repeat > 1) && once * repeat >= limit) {
            throw Failure.invalid(
                            "that takes over " + once * repeat + " ms, and timeout_ms is " + limit, "raise timeout_ms")
                    .withSent(Failure.Sent.NOTHING);
        }
        return Gesture.Prolonged.of(gesture, holdMs == null ? null : Duration.ofMillis(holdMs), repeat);
    }

    /** What to add to a sentence about one ordinary press. */
    String words() {
        return (holdMs == null ? "" : ", held for " + holdMs + " ms")
                + (repeat == 1 ? "" : ", " + repeat + " times over");
    }
}
