package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.ProgramProbe;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Pings with an empty message, which a program answers when it next asks for messages. */
final class Win32ProgramProbe extends ProgramProbe.OfList {
    /** The call cannot be cancelled, so it is made for this long at a time. */
    private static final int SLICE_MILLIS = 250;

    private final Win32Windows windows;

    Win32ProgramProbe(Win32Windows windows) {
        super(windows);
        this.windows = windows;
    }

    @Override
    public Answer ping(Window window, Duration patience, Deadline deadline) {
        var handle = new Hwnd(window.id());
        // Windows drops messages to a program with more rights, which would look the same as no answer.
        if (Failure.tolerating(() -> windows.threads().call(deadline, "checking the desktop", () -> {
                    InputRestrictions.requireReachable(handle);
                    return true;
                }))
                .isEmpty()) {
            return Answer.CANNOT_ASK;
        }
        BooleanSupplier answers = () -> windows.threads()
                .call(
                        deadline,
                        "waiting for the program",
                        () -> USER32.SendMessageTimeoutW(
                                                handle, User32.WM_NULL, 0, 0, User32.SMTO_NORMAL, SLICE_MILLIS, null)
                                        != 0
                                || Win32WindowReader.of(handle).isEmpty());
        return Polling.until(patience, deadline, answers) ? Answer.GIVEN : Answer.MISSING;
    }
}
