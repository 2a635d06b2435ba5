package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import org.slf4j.LoggerFactory;

/** Hands the shared runtime's remote, container and pod sessions from one process to the next. */
public final class Succession {
    private static final Duration RESTORE_LIMIT = Duration.ofMinutes(2);

    private final KeptSessions kept;
    private final Cancellation leaving = new Cancellation();

    private Succession(Environment own) {
        kept = new KeptSessions(own);
    }

    /** Starts to take up what the last process left, and keeps track of these sessions from now on. */
    public static Succession begin(Sessions sessions, Environment own) {
        var succession = new Succession(own);
        sessions.follow(succession);
        for (KeptSessions.Kept old : succession.kept.abandoned()) {
            Caller caller = old.caller();
            var applicant = new Applicant(
                    caller,
                    new LiveConfig(caller.workspace(), caller.homes()),
                    Deadline.after(RESTORE_LIMIT, succession.leaving));
            var _ = sessions.resume(old.id(), old.wish(), old.origin(), applicant)
                    .exceptionally(failure -> {
                        if (succession.leaving.reason().isPresent()) {
                            return null;
                        }
                        LoggerFactory.getLogger(Succession.class)
                                .warn("Session {} is lost: {}", old.id(), failure.getMessage());
                        succession.kept.forget(caller.id(), old.id());
                        return null;
                    });
        }
        return succession;
    }

    /** From now on, a session whose caller is cut off is left for the next process. */
    public void prepareToLeave() {
        leaving.cancel();
    }

    void opened(Session session) {
        if (KeptSessions.canKeep(session)) {
            kept.note(session);
        }
    }

    void ending(Session session, Ending why) {
        if (!KeptSessions.canKeep(session)) {
            return;
        }
        if (leaving.reason().isPresent() && why == Ending.LEFT) {
            session.desktop().spare();
        } else {
            kept.forget(session.caller().id(), session.id());
        }
    }
}
