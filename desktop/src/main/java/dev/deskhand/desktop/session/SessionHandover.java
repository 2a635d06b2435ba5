package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import java.time.Duration;
import org.slf4j.LoggerFactory;

/** Hands the shared runtime's remote, container and pod sessions from one process to the next. */
public final class SessionHandover {
    private static final Duration RESTORE_LIMIT = Duration.ofMinutes(2);

    private final KeptSessionStore kept;
    private final Cancellation leaving = new Cancellation();

    private SessionHandover(Environment own) {
        kept = new KeptSessionStore(StateDatabase.ofRuntime(new UserFolders(own)));
    }

    /** Starts to take up what the last process left, and keeps track of these sessions from now on. */
    public static SessionHandover begin(DesktopSessions sessions, Environment own) {
        var handover = new SessionHandover(own);
        sessions.follow(handover);
        for (KeptSessionRecord old : handover.kept.abandoned()) {
            Caller caller = old.toCaller(own);
            var config = new LiveConfig(caller.workspace(), caller.folders());
            var requester = new SessionRequester(caller, config, Deadline.after(RESTORE_LIMIT, handover.leaving));
            var _ = sessions.resume(old.id(), old.toOptions(), old.toOrigin(), requester)
                    .whenComplete((_, failure) -> {
                        if (failure != null && handover.leaving.reason().isEmpty()) {
                            LoggerFactory.getLogger(SessionHandover.class)
                                    .warn("Session {} is lost: {}", old.id(), failure.getMessage());
                            handover.kept.forget(caller.id(), old.id());
                        }
                    });
        }
        return handover;
    }

    /** From now on, a session whose caller is cut off is left for the next process. */
    public void prepareToLeave() {
        leaving.cancel();
    }

    void opened(DesktopSession session) {
        if (KeptSessionStore.canKeep(session)) {
            kept.note(session);
        }
    }

    void ending(DesktopSession session, SessionEndReason why) {
        if (!KeptSessionStore.canKeep(session)) {
            return;
        }
        if (leaving.reason().isPresent() && why == SessionEndReason.LEFT) {
            session.handover().ifPresent(SandboxLifecycle.Handover::leaveRunning);
        } else {
            kept.forget(session.caller().id(), session.id());
        }
    }
}
