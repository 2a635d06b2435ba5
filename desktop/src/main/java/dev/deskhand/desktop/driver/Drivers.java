package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.ui.geometry.Size;
import java.util.List;

/** Opens the kinds of desktop that this build has. */
public interface Drivers {
    /** The desktop that a session is asked to drive. */
    sealed interface Request {
        /** The one that the caller's environment points at. */
        record Native() implements Request {}

        record Sandbox(String provider, String image, Size size, boolean network) implements Request {}

        record Remote(String endpoint, String os) implements Request {}
    }

    /** A ready desktop. After a failure nothing is left running. */
    Desktop open(Request request, Caller caller, Deadline deadline);

    /** Which kinds of desktop work for this caller, and how to mend the others. */
    List<Finding> diagnose(Caller caller, Deadline deadline);
}
