package dev.deskhand.desktop.session;

import dev.deskhand.desktop.driver.Drivers;
import org.jspecify.annotations.Nullable;

/**
 * Where a session's desktop comes from.
 *
 * @param ticket finds a sandbox that an earlier process left running, instead of starting one
 */
record Origin(Drivers.Request request, @Nullable String ticket, Occasion occasion) {
    enum Occasion {
        START,
        /** It began in an earlier process, and is tried once. */
        RESTORE,
        /** The same, but tried again while it cannot be reached, as after a reboot. */
        SUCCESSION
    }

    static Origin fresh(Drivers.Request request) {
        return new Origin(request, null, Occasion.START);
    }

    boolean resumed() {
        return occasion != Occasion.START;
    }
}
