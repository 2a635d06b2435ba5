package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import java.util.List;

/** Opens the desktop that a caller's environment points at. */
public interface NativeConnector {
    Desktop open(Caller caller, Deadline deadline);

    /** What works on it, and how to mend the rest. It shows the user no prompt. */
    List<DoctorFinding> diagnose(Caller caller, Deadline deadline);
}
