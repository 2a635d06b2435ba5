package dev.deskhand.desktop.session;

import dev.deskhand.desktop.driver.Drivers;
import org.jspecify.annotations.Nullable;

/**
 * Where a session's desktop comes from.
 *
 * @param ticket finds a sandbox that an earlier process left running, instead of starting one
 * @param resumed whether the session began in an earlier process
 */
record Origin(Drivers.Request request, @Nullable String ticket, boolean resumed) {
    static Origin fresh(Drivers.Request request) {
        return new Origin(request, null, false);
    }
}
