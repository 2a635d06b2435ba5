package dev.deskhand.drivers.common;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;
import java.util.Optional;
import java.util.Queue;

/** A system's keyboard and pointer. {@link GestureInput} works them, one gesture at a time. */
public interface InputDevices {
    /** Sends the events of one gesture. */
    interface Sender {
        /**
         * Takes the first event from the queue, with any after it that the system needs in the same piece, and returns
         * once the system has them. If this throws, those that were taken count as possibly sent.
         */
        void sendNext(Queue<InputEvent> events, Deadline deadline);
    }

    InputPacing pacing();

    /** Throws if a key or a character cannot be produced, or would be swallowed. It sends nothing and shows nothing. */
    void check(InputPlan plan, Deadline deadline);

    /** Refuses what {@link #check} does, and waits until the desktop is ready for the first event. */
    Sender begin(InputPlan plan, Deadline deadline);

    /** Where the pointer is, on a system that tells. */
    Optional<Point> pointer(Deadline deadline);
}
