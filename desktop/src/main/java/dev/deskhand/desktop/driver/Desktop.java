package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.KeyChord;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One screen with its keyboard and pointer. A capability that it lacks throws a failure that names what still works. */
public interface Desktop extends AutoCloseable {
    /**
     * What a desktop is.
     *
     * @param platform {@code linux}, {@code darwin} or {@code win32}
     * @param driver such as {@code x11}
     * @param endpoint {@code native}, {@code sandbox:<id>} or a URL
     * @param identity the same in every process that reaches this desktop, so that their input can take turns
     * @param exchange the host's side of the folder through which a sandbox's files come and go
     */
    record Description(
            String platform,
            String driver,
            String endpoint,
            String identity,
            @Nullable Path exchange) {}

    Description describe();

    Screen screen();

    Input input();

    default Windows windows() {
        throw lacks("list or move windows");
    }

    default Clipboard clipboard() {
        throw lacks("reach the clipboard");
    }

    default Elements elements() {
        throw lacks("read elements");
    }

    default AppLauncher launcher() {
        throw lacks("launch programs");
    }

    default ExchangeFolder exchange() {
        throw new Failure(
                Code.NOT_SUPPORTED,
                "only a sandbox has an exchange folder",
                "reach this desktop's files by other means");
    }

    /** What {@link DesktopDrivers#reattach} needs, if this is a sandbox that can outlive the process. It is a secret. */
    default Optional<String> ticket() {
        return Optional.empty();
    }

    /** Grows with each change that is sent over a link, so that a link lost after one is not taken to mean nothing. */
    default long mutationsSent() {
        return 0;
    }

    /** Has {@link #close} leave a sandbox with a ticket running, for another process to take up. */
    default void leaveRunning() {}

    /** Nothing where the system asks its user for none. */
    default Optional<SystemPermissions> permissions() {
        return Optional.empty();
    }

    /** On a system that would hide a missing permission to capture, asks for it, and throws unless it is granted. */
    default void preflight(Deadline deadline) {}

    /** Tells of each press of the chord until the result is closed. The listener must not block. */
    default HotkeyListener hotkey(KeyChord chord, Runnable pressed, Deadline deadline) {
        throw lacks("hear a hotkey");
    }

    /** A {@code DISPLAY} through which a program of this machine shows on a sandbox's screen, until that ends. */
    default String lendDisplay() {
        throw lacks("show this machine's programs");
    }

    /** Completes, with the cause, if the desktop ends for good by itself, as a sandbox can. */
    default CompletableFuture<String> ended() {
        return new CompletableFuture<>();
    }

    /** Focuses, checks and sends, in that order. A remote desktop does all three at the far end, in one request. */
    default void perform(InputAction action, Deadline deadline) {
        Long window = action.window();
        if (window != null) {
            windows().focus(window, deadline);
        }
        action.check(this, deadline);
        action.checkUncovered(this, deadline);
        input().send(action.gesture(), deadline);
    }

    /** Ends a sandbox, or lets go of a desktop that we only attached to. No key or button stays down. */
    @Override
    void close();

    private Failure lacks(String ability) {
        return new Failure(
                Code.NOT_SUPPORTED,
                "this " + describe().driver() + " desktop cannot " + ability,
                "use computer_screenshot and the pointer and key tools");
    }
}
