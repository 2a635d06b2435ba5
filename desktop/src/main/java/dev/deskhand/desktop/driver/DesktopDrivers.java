package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.util.List;

/** Opens the kinds of desktop that this build has. */
public interface DesktopDrivers {
    /** The desktop that a session is asked to drive. */
    sealed interface Request {
        /** The one that the caller's environment points at. */
        record Native() implements Request {}

        record Sandbox(String provider, String image, Size size, boolean network) implements Request {}

        record Remote(String endpoint, String os) implements Request {}
    }

    /** A ready desktop. After a failure nothing is left running. */
    Desktop open(Request request, Caller caller, LiveConfig config, Deadline deadline);

    /** The sandbox that an earlier process spared, or left behind when it was killed. */
    default Desktop reattach(String ticket, Caller caller, Deadline deadline) {
        throw new Failure(Code.NOT_SUPPORTED, "this kind of sandbox cannot be found again", "start another");
    }

    /** Starts, in the background, the sandboxes that the settings want ready for a request like this. */
    default void prepare(Request.Sandbox request, Caller caller, LiveConfig config) {}

    /** Ends the sandboxes that no session has taken. */
    default void close() {}

    /** Which kinds of desktop work for this caller, and how to mend the others. */
    List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline);
}
