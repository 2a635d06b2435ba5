package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.time.Deadline;
import java.util.Map;

/** Starts guests of one kind. */
public interface GuestProvider extends AutoCloseable {
    /** A running guest, whose executor may still be starting. After a failure nothing is left. */
    Guest start(String name, GuestSpec spec, Map<String, String> variables, Deadline deadline);

    /** One that was started earlier, without checking that it is still there. */
    Guest named(String name);

    /** Removes what is left of guests that ended themselves for want of an owner. */
    void collect(Deadline deadline);

    /** What works, or a failure that says what does not. */
    String check(Deadline deadline);

    @Override
    void close();
}
