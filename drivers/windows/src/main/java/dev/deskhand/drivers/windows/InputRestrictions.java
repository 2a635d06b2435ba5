package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Advapi32.ADVAPI32;
import static dev.deskhand.drivers.windows.bindings.Kernel32.KERNEL32;
import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.windows.bindings.Advapi32;
import dev.deskhand.drivers.windows.bindings.Advapi32.Sid;
import dev.deskhand.drivers.windows.bindings.Advapi32.TokenMandatoryLabel;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hdesk;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import java.lang.ref.Reference;
import java.util.Optional;

/** The two things that make Windows drop input and report success. */
final class InputRestrictions {
    private static final int LABEL_BYTES = 512;

    private InputRestrictions() {}

    /** Throws while the lock screen or a prompt of User Account Control has the screen. */
    static void requireOwnDesktop() {
        Hdesk input = USER32.OpenInputDesktop(0, false, User32.DESKTOP_READOBJECTS);
        try {
            Hdesk own = USER32.GetThreadDesktop(KERNEL32.GetCurrentThreadId());
            if (input.isNull() || !nameOf(input).equalsIgnoreCase(nameOf(own))) {
                throw DriverFailures.denied(
                        "Windows shows its secure desktop (the lock screen or a consent prompt), or this process has no desktop",
                        "ask the user to unlock or to answer it; start Deskhand from their own session");
            }
        } finally {
            if (!input.isNull()) {
                USER32.CloseDesktop(input);
            }
        }
    }

    /** Throws if the window's program has more rights than we. */
    static void requireReachable(Hwnd window) {
        long pid = window.isNull() ? 0 : Win32Queries.pidOf(window);
        long own = ProcessHandle.current().pid();
        if (pid != 0 && outranks(integrityOf(pid), integrityOf(own))) {
            throw DriverFailures.denied(
                    "window " + window.address() + " (" + Texts.quote(Win32Queries.programOf(pid))
                            + ") runs with more rights than Deskhand, so Windows would drop the input",
                    "ask the user to leave that window, or to start that program without elevation");
        }
    }

    /** A program that will not even tell its level to an ordinary one is above it. */
    static boolean outranks(Optional<Integer> theirs, Optional<Integer> ours) {
        return ours.isPresent() && theirs.orElse(Advapi32.SECURITY_MANDATORY_HIGH_RID) > ours.get();
    }

    static Optional<Integer> integrityOf(long pid) {
        return Win32Queries.withProcess(pid, process -> {
            var token = new NativeRef<>(KernelHandle.class);
            return ADVAPI32.OpenProcessToken(process, Advapi32.TOKEN_QUERY, token)
                    ? levelOf(token.get())
                    : Optional.empty();
        });
    }

    /** Closes the token. */
    private static Optional<Integer> levelOf(KernelHandle token) {
        var label = new NativeMemory(LABEL_BYTES);
        try {
            if (!ADVAPI32.GetTokenInformation(
                    token, Advapi32.TokenIntegrityLevel, label.pointer(), LABEL_BYTES, NativeRef.to(0))) {
                return Optional.empty();
            }
            NativePointer sid = NativeMemory.read(label.pointer(), TokenMandatoryLabel.class)
                    .sid();
            return Optional.of(NativeMemory.read(sid, Sid.class).subAuthority());
        } finally {
            Reference.reachabilityFence(label);
            KERNEL32.CloseHandle(token);
        }
    }

    private static String nameOf(Hdesk desktop) {
        return Win32Queries.text(name ->
                USER32.GetUserObjectInformationW(desktop, User32.UOI_NAME, name, name.length * Character.BYTES, null));
    }
}
