package dev.deskhand.lsp.workspace;

import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import java.util.function.Supplier;

/** Keeps other calls away from a server while it holds an edit on trial, of which their answers would speak. */
final class TrialGate {
    private final ChangeSignal changed = new ChangeSignal();
    private int users;
    private boolean shut;

    void enter(Deadline deadline) {
        if (!changed.until(this::tryEnter, deadline)) {
            throw deadline.timeout("waiting for the check of another caller's edit");
        }
    }

    void leave() {
        synchronized (this) {
            users--;
        }
        changed.raise();
    }

    /** For a call that has entered. Calls that write take turns, so no two are here at once. */
    <T> T alone(Deadline deadline, Supplier<T> trial) {
        setShut(true);
        try {
            if (!changed.until(this::hasOneUser, deadline)) {
                throw deadline.timeout("waiting for other callers' questions before checking the edit");
            }
            return trial.get();
        } finally {
            setShut(false);
            changed.raise();
        }
    }

    private synchronized boolean tryEnter() {
        users += shut ? 0 : 1;
        return !shut;
    }

    private synchronized boolean hasOneUser() {
        return users == 1;
    }

    private synchronized void setShut(boolean now) {
        shut = now;
    }
}
