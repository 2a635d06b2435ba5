package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Kernel32.KERNEL32;
import static dev.deskhand.drivers.windows.bindings.User32.USER32;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.windows.bindings.Kernel32;
import dev.deskhand.drivers.windows.bindings.Kernel32.Hglobal;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The clipboard, which one thread of one program has open at a time. */
record WindowsClipboard(NativeThreads threads) implements Clipboard {
    private static final List<String> SECRET_MARKS =
            List.of("ExcludeClipboardContentFromMonitorProcessing", "Clipboard Viewer Ignore");
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Override
    public Optional<String> read(Deadline deadline) {
        return whileOpen(deadline, () -> {
            if (SECRET_MARKS.stream().anyMatch(WindowsClipboard::holds)) {
                throw DriverFailures.secretClipboard();
            }
            Hglobal data = USER32.GetClipboardData(User32.CF_UNICODETEXT);
            if (data.isNull()) {
                return Optional.empty();
            }
            long bytes = KERNEL32.GlobalSize(data);
            DriverFailures.requireClipboardFits(bytes / 2);
            try {
                return Optional.of(NativeMemory.wideText(KERNEL32.GlobalLock(data), (int) bytes))
                        .filter(text -> !text.isEmpty());
            } finally {
                KERNEL32.GlobalUnlock(data);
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
            Hglobal data = KERNEL32.GlobalAlloc(Kernel32.GMEM_MOVEABLE, wide.length);
            NativeMemory.bytes(KERNEL32.GlobalLock(data), wide.length).put(wide);
            KERNEL32.GlobalUnlock(data);
            if (!USER32.EmptyClipboard()
                    || USER32.SetClipboardData(User32.CF_UNICODETEXT, data).isNull()) {
                KERNEL32.GlobalFree(data);
                throw new Failure(Code.EFFECT_UNKNOWN, "Windows did not take the text", "read the clipboard to check");
            }
            return true;
        });
    }

    /** Setting the clipboard takes a window, though the text outlives it. */
    private <T> T whileOpen(Deadline deadline, Supplier<T> work) {
        return threads.call(deadline, "waiting for the clipboard", () -> {
            Hwnd window =
                    USER32.CreateWindowExW(0, "STATIC", null, 0, 0, 0, 0, 0, User32.HWND_MESSAGE, null, null, null);
            try {
                if (!Polling.until(PATIENCE, deadline, () -> USER32.OpenClipboard(window))) {
                    InputRestrictions.requireOwnDesktop();
                    throw new Failure(Code.TIMEOUT, "another program keeps the clipboard open", "try again");
                }
                try {
                    return work.get();
                } finally {
                    USER32.CloseClipboard();
                }
            } finally {
                USER32.DestroyWindow(window);
            }
        });
    }

    private static boolean holds(String format) {
        return USER32.IsClipboardFormatAvailable(USER32.RegisterClipboardFormatW(format));
    }
}
