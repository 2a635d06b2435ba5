package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.KERNEL;
import static dev.deskhand.drivers.windows.Win32.SECURITY;
import static dev.deskhand.drivers.windows.Win32.USER;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import java.util.Optional;

/** The two things that make Windows drop input and report success. */
final class InputRestrictions {
    static final int HIGH_INTEGRITY = 0x3000;

    private static final int DESKTOP_READOBJECTS = 1;
    private static final int UOI_NAME = 2;
    private static final int TOKEN_QUERY = 8;
    private static final int TOKEN_INTEGRITY_LEVEL = 25;
    private static final int BUFFER_BYTES = 512;

    private InputRestrictions() {}

    /** Throws while the lock screen or a prompt of User Account Control has the screen. */
    static void requireOwnDesktop() {
        long input = USER.call("OpenInputDesktop", 0, 0, DESKTOP_READOBJECTS);
        try {
            long own = USER.call("GetThreadDesktop", KERNEL.integer("GetCurrentThreadId"));
            if (input == 0 || !nameOf(input).equalsIgnoreCase(nameOf(own))) {
                throw new Failure(
                                Code.PERMISSION_DENIED,
                                "Windows shows its secure desktop (the lock screen or a consent prompt), or this process has no desktop",
                                "ask the user to unlock or to answer it; start Deskhand from their own session")
                        .with("permission", "desktop");
            }
        } finally {
            if (input != 0) {
                USER.call("CloseDesktop", input);
            }
        }
    }

    /** Throws if the window's program has more rights than we. */
    static void requireReachable(long window) {
        long pid = window == 0 ? 0 : Win32.pidOf(window);
        if (pid != 0
                && outranks(
                        integrityOf(pid), integrityOf(ProcessHandle.current().pid()))) {
            throw new Failure(
                            Code.PERMISSION_DENIED,
                            "window " + window + " (" + Texts.quote(Win32.programOf(pid))
                                    + ") runs with more rights than Deskhand, so Windows would drop the input",
                            "ask the user to leave that window, or to start that program without elevation")
                    .with("permission", "desktop");
        }
    }

    /** A program that will not even tell its level to an ordinary one is above it. */
    static boolean outranks(Optional<Integer> theirs, Optional<Integer> ours) {
        return ours.isPresent() && theirs.orElse(HIGH_INTEGRITY) > ours.get();
    }

    static Optional<Integer> integrityOf(long pid) {
        return Win32.withProcess(pid, process -> {
            try (var memory = new NativeMemory()) {
                NativeMemory.Block token = memory.block(8);
                if (!SECURITY.succeeds("OpenProcessToken", process, TOKEN_QUERY, token.address())) {
                    return Optional.empty();
                }
                NativeMemory.Block label = memory.block(BUFFER_BYTES);
                boolean told = SECURITY.succeeds(
                        "GetTokenInformation",
                        token.pointer(0),
                        TOKEN_INTEGRITY_LEVEL,
                        label.address(),
                        BUFFER_BYTES,
                        memory.block(4).address());
                KERNEL.call("CloseHandle", token.pointer(0));
                // The level is the one sub-authority of the label's SID.
                return told ? Optional.of(NativeMemory.at(label.pointer(0), 12).getInt(8)) : Optional.empty();
            }
        });
    }

    private static String nameOf(long desktop) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block name = memory.block(BUFFER_BYTES);
            USER.call("GetUserObjectInformationW", desktop, UOI_NAME, name.address(), BUFFER_BYTES, 0);
            return NativeMemory.wideText(name.bytes());
        }
    }
}
