package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.storage.StateDatabase;
import java.util.Optional;

/**
 * Remembers on disk which session a caller started last, for callers that can outlive this process. Without it, their
 * first call after a restart would go to the real desktop.
 */
record LastSessionStore(Caller caller) {
    /** The number of the caller's last session. */
    Optional<Long> last() {
        return find("SELECT number FROM last_session WHERE caller = ?", caller.id());
    }

    /** New sessions are numbered above this, so that an old id never names one. */
    long highest() {
        return find("SELECT max(number) FROM last_session").orElse(0L);
    }

    void note(long number) {
        if (isKept()) {
            StateDatabase.ofRuntime(caller.folders())
                    .update("REPLACE INTO last_session VALUES (?, ?)", caller.id(), Long.toString(number));
        }
    }

    private Optional<Long> find(String sql, String... parameters) {
        if (!isKept()) {
            return Optional.empty();
        }
        return StateDatabase.ofRuntime(caller.folders()).find(sql, parameters).map(Long::valueOf);
    }

    private boolean isKept() {
        return caller.attachment().outlivesProcess();
    }
}
