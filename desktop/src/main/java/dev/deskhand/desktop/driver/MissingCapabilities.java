package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.KeyChord;

/** What a driver puts in its {@link DesktopCapabilities} for each that it lacks, as in {@code missing::windows}. */
@SuppressWarnings("DoNotCallSuggester") // Throwing is what they are called for.
public record MissingCapabilities(String driver) {
    public Windows windows() {
        throw refusal("list or move windows");
    }

    public Clipboard clipboard() {
        throw refusal("reach the clipboard");
    }

    public Elements elements() {
        throw refusal("read elements");
    }

    public AppLauncher launcher() {
        throw refusal("launch programs");
    }

    public HotkeyListener hotkey(KeyChord chord, Runnable pressed, Deadline deadline) {
        throw refusal("hear a hotkey");
    }

    Failure refusal(String ability) {
        return new Failure(
                Code.NOT_SUPPORTED,
                "this " + driver + " desktop cannot " + ability,
                "use computer_screenshot and the pointer and key tools");
    }
}
