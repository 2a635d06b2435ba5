package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Optional;

/** One container or pod. */
public interface Guest {
    /** Starts a program inside, with no shell. */
    GuestProcess exec(List<String> command, Deadline deadline);

    /** Why it is over; nothing while it runs, or if that cannot be found out now. */
    Optional<String> death(Deadline deadline);

    /** Ends it at once. It is no failure if it is gone already. */
    void remove();
}
