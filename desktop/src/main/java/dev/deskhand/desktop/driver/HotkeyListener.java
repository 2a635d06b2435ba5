package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.KeyChord;

/** Hears one chord on a desktop, whichever program has the keyboard. */
public interface HotkeyListener extends AutoCloseable {
    /** A desktop's way to hear chords. */
    interface Source {
        /** Tells of each press until the result is closed. {@code pressed} must not block. */
        HotkeyListener listen(KeyChord chord, Runnable pressed, Deadline deadline);
    }

    /** Follows a change of keyboard layout. Throws if the chord can no longer be heard. */
    void refresh(Deadline deadline);

    @Override
    void close();
}
