package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import java.util.Map;

/** What a system lets Deskhand do only once its user has agreed. */
public interface SystemPermissions {
    /** The {@code next_action} of a result that reports a missing permission. */
    Map<String, Object> ASK = Map.of("tool", "computer_permissions", "args", Map.of("request", true));

    /**
     * What is granted now.
     *
     * @param instruction completes "the user must …"; empty if nothing is missing
     */
    record Granted(boolean input, boolean capture, String instruction) {}

    /** Shows the user nothing. */
    Granted check(Deadline deadline);

    /** Has the system ask the user for what is missing. It may return before they have answered. */
    void request(Deadline deadline);

    /** At the start of a session: where the system would hide that capturing is not permitted, asks, and throws unless it is. */
    void requireCapture(Deadline deadline);
}
