package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a window's program has come with what it was sent.
 *
 * @param window nothing if it has gone, or if none has the focus
 * @param splash is looked for only in a window that was asked for by its id
 */
public record ProgramStatus(State state, @Nullable Window window, Splash splash) {
    /** For a desktop that cannot tell. */
    public static final ProgramStatus UNKNOWN = new ProgramStatus(State.UNKNOWN, null, Splash.NO);

    /** The detail of a failure that has the id of the window whose program does not answer. */
    public static final String UNRESPONSIVE_WINDOW = "unresponsive_window";

    /** What was found. */
    public enum State {
        IDLE,
        /** It has read its input, and goes on working. */
        WORKING,
        UNRESPONSIVE,
        UNKNOWN
    }

    /** Whether the window only shows that its program is starting. */
    public enum Splash {
        NO,
        /** It does not say so, and looks like one. */
        LIKELY,
        YES
    }

    /** The window, if its program does not answer. */
    public Optional<Window> unresponsive() {
        return Optional.ofNullable(window).filter(_ -> state == State.UNRESPONSIVE);
    }

    /** {@code consequence} follows the program's name and state, as in ", so nothing was sent". */
    public static Failure notResponding(Window window, String consequence) {
        return new Failure(
                        Code.TIMEOUT,
                        window.owner() + " is not responding" + consequence,
                        "give it time with computer_wait idle, or end it with computer_window kill and lose its unsaved work")
                .with("timed_out", true)
                .with(UNRESPONSIVE_WINDOW, window.id());
    }
}
