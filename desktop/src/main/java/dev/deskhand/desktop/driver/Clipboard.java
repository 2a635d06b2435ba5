package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import java.util.Optional;

/** The text that programs copy and paste. */
public interface Clipboard {
    /** Nothing when it is empty or holds no text. What a password manager marked as secret is refused. */
    Optional<String> read(Deadline deadline);

    /** Returns once the system confirms that the clipboard is ours. */
    void write(String text, Deadline deadline);
}
