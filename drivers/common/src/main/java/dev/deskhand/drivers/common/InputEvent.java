package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;

/** One thing that a device does. Each driver switches over these with no default, so it cannot overlook a new one. */
public sealed interface InputEvent {
    /** Moves the pointer. {@code mustArrive} is false within a drag, where a program may confine it. */
    record Motion(Point to, boolean mustArrive) implements InputEvent {}

    /** {@code click} counts from 1 within a double or triple click. */
    record Button(Gesture.Button button, boolean down, int click) implements InputEvent {}

    /** Turns the wheel by one tick. */
    record Wheel(Gesture.Direction direction) implements InputEvent {}

    /** Presses or releases a key that stays down across other events. */
    record HeldKey(Key key, boolean down) implements InputEvent {
        /** For a system that can hold no other keys. */
        public NamedKey requireModifier() {
            if (key instanceof NamedKey named && named.isModifier()) {
                return named;
            }
            throw new Failure(
                    Code.NOT_SUPPORTED, "this desktop can keep only modifier keys down", "send a whole chord");
        }
    }

    /** Presses a chord, keeps it down for a time, and releases it, also when that fails part-way. */
    record Tap(KeyChord chord, Pause hold) implements InputEvent {}

    /** Types a piece of text whose only control characters are CR, LF and tab. No CRLF is split between two pieces. */
    record Text(String asGiven) implements InputEvent {
        public String withLineFeeds() {
            return asGiven.replace("\r\n", "\n").replace('\r', '\n');
        }

        @Override
        public String toString() {
            return "Text[]";
        }
    }

    record Pause(Duration duration) implements InputEvent {
        /** Whether it is no longer than an ordinary press, and so need not be open to cancellation. */
        public boolean isBrief() {
            return duration.compareTo(Gesture.PRESS) <= 0;
        }

        public void await(Deadline deadline) {
            deadline.sleep(duration, "sending input");
        }
    }
}
