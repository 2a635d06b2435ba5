package dev.deskhand.drivers.common;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.Optional;

/** A system's keyboard and pointer, event by event. Each method returns once the system has taken its events. */
public interface InputDevices {
    /** Throws, sending nothing, if a key or a character of the gesture cannot be produced, or would be swallowed. */
    void check(Gesture gesture, Deadline deadline);

    /** Runs after {@link #check}, just before the first event. Returns true if it has itself carried the gesture out. */
    default boolean begin(Gesture gesture, Deadline deadline) {
        return false;
    }

    /** Where the pointer is, on a system that tells. */
    Optional<Point> pointer(Deadline deadline);

    void moveTo(Point point, Deadline deadline);

    /** {@code click} counts from 1 within a double or triple click. */
    void button(Gesture.Button button, boolean down, int click, Deadline deadline);

    /** Turns the wheel by one tick. */
    void turn(Gesture.Direction direction, Deadline deadline);

    void modifier(NamedKey key, boolean down, Deadline deadline);

    /** Runs between a click or drag and the release of its modifiers, for systems whose programs ask for those late. */
    default void awaitPointedProgram(Deadline deadline) {}

    /** Presses and releases. */
    void press(KeyChord chord, Deadline deadline);

    /** Types at most {@link GestureInput#PIECE} characters, of which only LF and tab are control characters. */
    void type(String piece, Deadline deadline);
}
