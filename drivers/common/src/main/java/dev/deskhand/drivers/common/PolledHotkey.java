package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.HotkeyListener;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Hears a chord by looking at the keys' states. A registered hotkey would serve one process only. */
public final class PolledHotkey implements HotkeyListener {
    private static final Duration INTERVAL = Duration.ofMillis(25);

    private final Thread thread;

    public PolledHotkey(BooleanSupplier isDown, Runnable pressed) {
        boolean downAtFirst = isDown.getAsBoolean();
        thread = Thread.ofPlatform().daemon().name("hotkey").start(() -> {
            try {
                for (boolean before = downAtFirst; ; Thread.sleep(INTERVAL)) {
                    boolean now = isDown.getAsBoolean();
                    if (now && !before) {
                        pressed.run();
                    }
                    before = now;
                }
            } catch (InterruptedException _) {
                // Closed.
            }
        });
    }

    @Override
    public void refresh(Deadline deadline) {
        if (!thread.isAlive()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "the keys' states can no longer be read", "use `deskhand pause`");
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
