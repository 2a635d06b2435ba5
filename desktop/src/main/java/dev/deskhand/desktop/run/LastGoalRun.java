package dev.deskhand.desktop.run;

import dev.deskhand.desktop.session.DesktopSession;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session's latest run, kept so that it can be saved as a flow. */
public final class LastGoalRun {
    private volatile @Nullable GoalReport report;

    private volatile Instant ended = Instant.EPOCH;

    private LastGoalRun() {}

    public static LastGoalRun of(DesktopSession session) {
        return session.attachment(LastGoalRun.class, LastGoalRun::new);
    }

    public void keep(GoalReport latest) {
        report = latest;
        ended = Instant.now();
    }

    public Instant ended() {
        return ended;
    }

    public Optional<GoalReport> report() {
        return Optional.ofNullable(report);
    }
}
