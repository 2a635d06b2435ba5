package dev.deskhand.drivers.common;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import java.time.Duration;
import java.util.Optional;

/** What a window system lets {@link ProgramWait} ask. */
public interface ProgramProbe {
    /** What came of a ping. */
    enum Answer {
        GIVEN,
        MISSING,
        /** The system or the program has no such thing. */
        CANNOT_ASK
    }

    /** The window with the focus, once the system has dealt with all that could move it. */
    Optional<Window> focused(Deadline deadline);

    Optional<Window> find(long id, Deadline deadline);

    /** Sends what the program answers after the events before it. A window that closes has answered. */
    Answer ping(Window window, Duration patience, Deadline deadline);

    /** Returns once the system has served what programs have asked of it so far. */
    void flush(Deadline deadline);

    /** For a system that is asked nothing but its list of windows, and perhaps a ping. */
    class OfList implements ProgramProbe {
        private final LocalWindows windows;

        public OfList(LocalWindows windows) {
            this.windows = windows;
        }

        @Override
        public Optional<Window> focused(Deadline deadline) {
            return windows.list(deadline).windows().stream()
                    .filter(Window::focused)
                    .findFirst();
        }

        @Override
        public Optional<Window> find(long id, Deadline deadline) {
            return windows.find(id, deadline);
        }

        @Override
        public Answer ping(Window window, Duration patience, Deadline deadline) {
            return Answer.CANNOT_ASK;
        }

        @Override
        public void flush(Deadline deadline) {}
    }
}
