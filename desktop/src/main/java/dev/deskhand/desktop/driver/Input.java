package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;

/** Works the keyboard and pointer. Callers send one gesture at a time to a desktop. */
public interface Input {
    /** Throws, sending nothing, if the gesture names a key or a character that this desktop cannot produce. */
    void validate(Gesture gesture, Deadline deadline);

    /**
     * Validates and sends, and returns once the system has taken every event. However it ends, nothing stays held, and
     * the keymap, the active layout and the locks are as they were. A failure part-way says how much was sent.
     */
    void send(Gesture gesture, Deadline deadline);

    /** False where the system keeps the pointer's place to itself, so that {@link #pointer} is where it was last sent. */
    default boolean readsPointer() {
        return true;
    }

    /** Where the pointer really is. */
    Point pointer(Deadline deadline);

    /** Presses or releases, for clients that do the two apart. Gestures in between are made with it held. */
    default void hold(KeyOrButton control, boolean down, Deadline deadline) {
        throw new Failure(
                Code.NOT_SUPPORTED, "this desktop cannot keep a key or a button down", "send a whole chord or drag");
    }
}
