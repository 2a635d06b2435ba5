package dev.deskhand.desktop.session;

import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import org.jspecify.annotations.Nullable;

/**
 * Where a session's desktop comes from.
 *
 * @param ticket finds a sandbox that an earlier process left running, instead of starting one
 */
record DesktopOrigin(Request request, @Nullable String ticket, Mode mode) {
    enum Mode {
        START,
        /** It began in an earlier process, and is tried once. */
        RESTORE,
        /** The same, but tried again while it cannot be reached, as after a reboot. */
        HANDOVER
    }

    static DesktopOrigin fresh(Request request) {
        return new DesktopOrigin(request, null, Mode.START);
    }

    boolean resumed() {
        return mode != Mode.START;
    }
}
