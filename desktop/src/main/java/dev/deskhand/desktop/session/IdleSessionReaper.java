package dev.deskhand.desktop.session;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stops sessions that nobody uses. The sandbox of a caller that is still connected is spared: it holds its work. */
final class IdleSessionReaper {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** How long a relay has to come back for its sandbox after a restart. */
    private static final Duration RETURN_TIME = Duration.ofHours(1);

    private final DesktopSessions sessions;
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    IdleSessionReaper(DesktopSessions sessions) {
        this.sessions = sessions;
    }

    void start() {
        if (!started.getAndSet(true)) {
            Thread.ofVirtual().name("idle-watch").start(() -> {
                while (!Deadline.after(INTERVAL).completes(closed)) {
                    sessions.all().stream()
                            .filter(IdleSessionReaper::isDue)
                            .forEach(session ->
                                    sessions.end(session.caller().id(), session.id(), SessionEndReason.IDLE, ""));
                }
            });
        }
    }

    void close() {
        closed.complete(true);
    }

    /** The plain "native" session stays too, since stopping it would only drop its clipboard and screenshot ids. */
    private static boolean isDue(DesktopSession session) {
        if (session.id().equals(DesktopSession.NATIVE)) {
            return false;
        } else if (session.isSandbox() && session.caller().attachment().connected()) {
            return session.isUnclaimed() && session.idleFor(RETURN_TIME);
        }
        long limit = session.settings().idleStopMs();
        return limit > 0 && session.idleFor(Duration.ofMillis(limit));
    }
}
