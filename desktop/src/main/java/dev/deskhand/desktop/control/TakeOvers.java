package dev.deskhand.desktop.control;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.InputQueue;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** What a person does to sessions from this process: taking them over, and sending input of their own. */
public final class TakeOvers {
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final Duration RENEWAL = Duration.ofSeconds(1);

    /** By the desktop's identity, since several sessions can show the real one. */
    private final Map<String, Cancellation> taken = new HashMap<>();

    /** Keeps agents' input off the session's desktop until it is handed back, or the session or this process ends. */
    public synchronized void take(DesktopSession session) {
        if (has(session)) {
            return;
        }
        TakeOverClaim claim = TakeOverClaim.on(session);
        claim.extend(LEASE);
        var over = new Cancellation();
        taken.put(identityOf(session), over);
        Cancellation.Registration awake = session.keepAwake();
        var _ = over.onCancel(awake::close);
        var _ = over.onCancel(() -> release(session, claim));
        Cancellation.Registration ending = session.ending().onCancel(() -> handBack(session));
        var _ = over.onCancel(ending::close);
        Thread.ofVirtual().name("take-over").start(() -> renew(claim, over));
    }

    public synchronized void handBack(DesktopSession session) {
        Cancellation over = taken.remove(identityOf(session));
        if (over != null) {
            over.cancel();
        }
    }

    public synchronized boolean has(DesktopSession session) {
        return taken.containsKey(identityOf(session));
    }

    /** Sends a person's own input, in its turn. Neither the emergency stop nor a take-over applies to it. */
    public void send(DesktopSession session, InputAction action, Deadline deadline) {
        try (InputQueue.Place place = session.queue().enter(deadline)) {
            place.await(deadline);
            try {
                session.desktop().perform(action, deadline);
            } finally {
                noteUse(session);
            }
        }
    }

    private synchronized void noteUse(DesktopSession session) {
        TakeOverClaim claim = TakeOverClaim.on(session);
        if (!claim.inForce()) {
            release(session, claim);
        }
    }

    private static void release(DesktopSession session, TakeOverClaim claim) {
        // Makes sure that a sandbox's file goes when the sandbox does.
        var _ = TakeOverState.of(session);
        if (session.isSandbox() && session.ending().reason().isPresent()) {
            claim.erase();
            return;
        }
        try {
            claim.end();
        } catch (Failure failure) {
            LoggerFactory.getLogger(TakeOvers.class).warn("A take-over is left to lapse: {}", failure.reason());
        }
    }

    private void renew(TakeOverClaim claim, Cancellation over) {
        while (true) {
            Deadline.pause(RENEWAL);
            synchronized (this) {
                if (over.reason().isPresent()) {
                    return;
                }
                claim.extend(LEASE);
            }
        }
    }

    private static String identityOf(DesktopSession session) {
        return session.desktop().describe().identity();
    }
}
