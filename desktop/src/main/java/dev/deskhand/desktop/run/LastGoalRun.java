package dev.deskhand.desktop.run;

import dev.deskhand.desktop.session.DesktopSession;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's latest run, kept so that it can be saved as a flow. */
public record LastGoalRun(DesktopSession session, GoalReport report, Instant ended) {
    private static final class Slot {
        volatile @Nullable LastGoalRun run;
    }

    public static void keep(DesktopSession session, GoalReport report) {
        session.attachment(Slot.class, Slot::new).run = new LastGoalRun(session, report, Instant.now());
    }

    /** The one that ended last. */
    public static Optional<LastGoalRun> among(List<DesktopSession> sessions) {
        return sessions.stream()
                .flatMap(session -> Stream.ofNullable(session.attachment(Slot.class, Slot::new).run))
                .max(Comparator.comparing(LastGoalRun::ended));
    }
}
