package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.KERNEL;
import static dev.deskhand.drivers.windows.Win32.USER;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.common.ffi.NativeThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The clipboard, which one thread of one program has open at a time. */
record WindowsClipboard(NativeThreads workers) implements Clipboard {
    private static final List<String> SECRET_MARKS =
            List.of("ExcludeClipboardContentFromMonitorProcessing", "Clipboard Viewer Ignore");
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int UNICODE_TEXT = 13;
    private static final int MOVEABLE = 2;
    private static final long HWND_MESSAGE = -3;

    @Override
    public Optional<String> read(Deadline deadline) {
        return whileOpen(deadline, () -> {
            if (SECRET_MARKS.stream().anyMatch(WindowsClipboard::holds)) {
                throw DriverFailures.secretClipboard();
            }
            long data = USER.call("GetClipboardData", UNICODE_TEXT);
            if (data == 0) {
                return Optional.empty();
            }
            long bytes = KERNEL.call("GlobalSize", data);
            DriverFailures.requireClipboardFits(bytes / 2);
            try {
                return Optional.of(NativeMemory.wideText(NativeMemory.at(KERNEL.call("GlobalLock", data), (int) bytes)))
                        .filter(text -> !text.isEmpty());
            } finally {
                KERNEL.call("GlobalUnlock", data);
            }
        });
    }

    @Override
    public void write(String text, Deadline deadline) {
        DriverFailures.requireClipboardFits(text.length());
        if (text.indexOf('\0') >= 0) {
            throw Failure.invalid("text holds a NUL character, at which Windows' clipboard would end it", "remove it");
        }
        byte[] wide = (text + "\0").getBytes(UTF_16LE);
        whileOpen(deadline, () -> {
            long data = KERNEL.call("GlobalAlloc", MOVEABLE, wide.length);
            NativeMemory.at(KERNEL.call("GlobalLock", data), wide.length).put(wide);
            KERNEL.call("GlobalUnlock", data);
            if (!USER.succeeds("EmptyClipboard") || USER.call("SetClipboardData", UNICODE_TEXT, data) == 0) {
                KERNEL.call("GlobalFree", data);
                throw new Failure(Code.EFFECT_UNKNOWN, "Windows did not take the text", "read the clipboard to check");
            }
            return true;
        });
    }

    /** Setting the clipboard takes a window, though the text outlives it. */
    private <T> T whileOpen(Deadline deadline, Supplier<T> work) {
        return workers.call(deadline, "waiting for the clipboard", () -> {
            long window;
            try (var memory = new NativeMemory()) {
                window =
                        USER.call("CreateWindowExW", 0, memory.wide("STATIC"), 0, 0, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, 0);
            }
            try {
                if (!Polling.until(PATIENCE, deadline, () -> USER.succeeds("OpenClipboard", window))) {
                    InputRestrictions.requireOwnDesktop();
                    throw new Failure(Code.TIMEOUT, "another program keeps the clipboard open", "try again");
                }
                try {
                    return work.get();
                } finally {
                    USER.call("CloseClipboard");
                }
            } finally {
                USER.call("DestroyWindow", window);
            }
        });
    }

    private static boolean holds(String format) {
        try (var memory = new NativeMemory()) {
            return USER.succeeds(
                    "IsClipboardFormatAvailable", USER.integer("RegisterClipboardFormatW", memory.wide(format)));
        }
    }
}
