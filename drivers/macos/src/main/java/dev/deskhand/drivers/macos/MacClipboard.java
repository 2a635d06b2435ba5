package dev.deskhand.drivers.macos;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;
import java.util.Optional;

/** The general pasteboard. */
record MacClipboard(MacSystem mac, NativeThreads threads) implements Clipboard {
    private static final String WAITING = "waiting for the pasteboard";
    private static final String SECRET_MARK = "org.nspasteboard.ConcealedType";

    @Override
    public Optional<String> read(Deadline deadline) {
        return threads.call(deadline, WAITING, () -> {
            if (mac.pasteboardTypes(deadline).contains(SECRET_MARK)) {
                throw DriverFailures.secretClipboard();
            }
            Optional<String> text = mac.pasteboardText(deadline).filter(content -> !content.isEmpty());
            text.ifPresent(content -> DriverFailures.requireClipboardFits(content.length()));
            return text;
        });
    }

    @Override
    public void write(String text, Deadline deadline) {
        DriverFailures.requireClipboardFits(text.length());
        if (!threads.call(deadline, WAITING, () -> mac.setPasteboardText(text, deadline))) {
            throw new Failure(Code.EFFECT_UNKNOWN, "another program took the clipboard at once", "read it to check");
        }
    }
}
