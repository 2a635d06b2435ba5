package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds and arranges top-level windows. An id that names none is {@code no_such_window}. */
public interface Windows {
    /** What to do to a window. */
    sealed interface Change {
        /** Asks for these content bounds. */
        record Place(Rect bounds) implements Change {}

        /** The changes that take no argument. */
        enum State implements Change {
            MINIMIZE,
            MAXIMIZE,
            RESTORE,
            /** Asks politely, so the program may show a dialog instead. */
            CLOSE
        }
    }

    WindowList list(Deadline deadline);

    Window get(long id, Deadline deadline);

    /** Restores, raises and focuses the window, and returns only when that is confirmed; else {@code focus_refused}. */
    void focus(long id, Deadline deadline);

    /**
     * Asks for a change and returns the window as it then really is, or nothing if it is gone. It returns promptly also
     * when the change is refused or only partly granted.
     */
    Optional<Window> change(long id, Change change, Deadline deadline);

    /** The window that a click at the point would reach; nothing over the background or a menu. */
    Optional<Long> at(Point point, Deadline deadline);

    /** Ends the window's program at once, with all its windows, and tells whether the window has gone. */
    boolean kill(long id, Deadline deadline);

    /**
     * Waits until a program has read all that it was sent, and then until it rests.
     *
     * @param id null for the window with the focus, wherever that moves meanwhile
     * @param work how much processor time a program that answers may go on using; zero waits only for its answer
     * @param patience ends the whole wait, which is no failure
     */
    ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline);

    /** Nothing if there is none, or if the system ends grabs by itself when the focus moves. */
    Optional<InputGrab> grab(Deadline deadline);

    /** Completes when a window next appears, goes or changes state, after this call returns. */
    CompletableFuture<?> nextChange(Deadline deadline);
}
