package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;

/** Opens the remote desktops of the URL schemes that it is registered for. */
public interface EndpointConnector {
    /** The endpoint is in its one spelling, and has passed the user's rules. */
    Desktop open(DesktopDrivers.Request.Remote request, Caller caller, LiveConfig config, Deadline deadline);
}
