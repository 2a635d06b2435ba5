package dev.deskhand.desktop.run;

import dev.deskhand.desktop.session.Session;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session's latest run, kept so that it can be saved as a flow. */
public final class LastRun {
    private volatile @Nullable Report report;

    private volatile Instant ended = Instant.EPOCH;

    private LastRun() {}

    public static LastRun of(Session session) {
        return session.attachment(LastRun.class, LastRun::new);
    }

    public void keep(Report latest) {
        report = latest;
        ended = Instant.now();
    }

    public Instant ended() {
        return ended;
    }

    public Optional<Report> report() {
        return Optional.ofNullable(report);
    }
}
