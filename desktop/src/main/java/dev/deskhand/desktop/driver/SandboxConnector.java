package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import java.util.List;

/** Starts the sandboxes of one {@code sandbox_provider}. */
public interface SandboxConnector extends AutoCloseable {
    /** After a failure nothing is left running. */
    Desktop open(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config, Deadline deadline);

    /** The sandbox that an earlier process opened for this request and left running, on purpose or when it was killed. */
    Desktop reattach(DesktopDrivers.Request.Sandbox request, String ticket, Caller caller, Deadline deadline);

    /** Starts, in the background, the sandboxes that the settings want ready for a request like this. */
    void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config);

    /** Whether sandboxes can be started, and if not what cures it. A failure counts as such a finding. */
    List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline);

    /** Ends the sandboxes that no session has taken. */
    @Override
    void close();
}
