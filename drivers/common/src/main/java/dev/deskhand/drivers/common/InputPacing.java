package dev.deskhand.drivers.common;

import java.time.Duration;

/** How finely drags and texts are divided, which depends on what the devices learn about delivery. */
public enum InputPacing {
    /** The devices themselves wait until the pointer has arrived and the program has read its keys. */
    CONFIRMED(Duration.ofMillis(10), 10_000, Integer.MAX_VALUE, Duration.ZERO),

    /** The system tells neither. It merges motions that a program has not read, and drops keys that queue too long. */
    UNCONFIRMED(Duration.ofMillis(16), 10_000, 32, Duration.ofMillis(16)),

    /** Each command is a round trip, and cannot be recalled: a cancellation takes hold only between two. */
    REMOTE(Duration.ofMillis(10), 10, 100, Duration.ZERO);

    final Duration dragStep;
    final int maxDragSteps;
    final int maxCharacters;

    /** The least pause after a step of a drag, and between two pieces of text. */
    final Duration gap;

    InputPacing(Duration dragStep, int maxDragSteps, int maxCharacters, Duration gap) {
        this.dragStep = dragStep;
        this.maxDragSteps = maxDragSteps;
        this.maxCharacters = maxCharacters;
        this.gap = gap;
    }
}
