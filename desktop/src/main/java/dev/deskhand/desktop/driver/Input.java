package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;

/** Works the keyboard and pointer. Callers send one gesture at a time to a desktop. */
public interface Input {
    /** Throws, sending nothing, if the gesture names a key or a character that this desktop cannot produce. */
    void validate(Gesture gesture, Deadline deadline);

    /**
     * Validates and sends, and returns once the system has taken every event. However it ends, nothing stays held, and
     * the keymap, the active layout and the locks are as they were. A failure says whether anything was sent.
     */
    void send(Gesture gesture, Deadline deadline);

    /** False where the system keeps the pointer's place to itself, so that {@link #pointer} is where it was last sent. */
    boolean readsPointer();

    /** Where the pointer really is. */
    Point pointer(Deadline deadline);

    /** Presses or releases, for clients that do the two apart. Gestures in between are made with it held. */
    void hold(KeyOrButton control, boolean down, Deadline deadline);
}
