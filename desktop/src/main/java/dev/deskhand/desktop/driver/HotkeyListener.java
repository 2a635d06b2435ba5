package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;

/** Hears one chord on a desktop, whichever program has the keyboard. */
public interface HotkeyListener extends AutoCloseable {
    /** Follows a change of keyboard layout. Throws if the chord can no longer be heard. */
    void refresh(Deadline deadline);

    @Override
    void close();
}
