package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.control.EmergencyHotkey;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** What the desktop tools share: finding the session, dry runs, the input queue, and the metadata of every reply. */
final class DesktopCalls {
    /** Plans a call's work, within a deadline that also ends with the session. */
    interface Planner {
        PlannedCall plan(DesktopSession session, Deadline deadline);
    }

    private final DesktopSessions sessions;
    private final InputGuard guard;
    private final EmergencyHotkey hotkeys;
    private final ScreenshotReplies screenshots;

    DesktopCalls(DesktopSessions sessions, InputGuard guard, ScreenshotReplies screenshots) {
        this.sessions = sessions;
        this.guard = guard;
        hotkeys = new EmergencyHotkey(sessions);
        sessions.onOpened(hotkeys::cover);
        this.screenshots = screenshots;
    }

    /** Runs work that only looks, at once. */
    Result read(SessionArguments common, Call call, Planner planner) {
        return inSession(
                common,
                call,
                (session, deadline) -> SendTracker.sendingNothing(() -> {
                    call.passTurn();
                    PlannedCall plan = planner.plan(session, deadline);
                    if (!common.limits().dryRun()) {
                        return guard.look(session, plan.run());
                    }
                    plan.validate().run();
                    return dryRun(plan.description());
                }));
    }

    /** Runs work that is no input, while the caller's later input waits. */
    Result hold(SessionArguments common, Call call, Planner planner) {
        return common.limits().dryRun()
                ? read(common, call, planner)
                : inSession(
                        common,
                        call,
                        (session, deadline) ->
                                planner.plan(session, deadline).run().get());
    }

    /** Runs work that changes the desktop, when its turn comes and unless a person objects. */
    Result act(ActionArguments acting, Call call, Planner planner) {
        SessionArguments common = acting.common();
        if (common.limits().dryRun()) {
            return read(common, call, planner);
        }
        return inSession(
                common,
                call,
                (session, deadline) -> guard.act(session, deadline, call::passTurn, guarded -> {
                    Duration longest = Duration.ofMillis(session.settings().commandTimeoutMs());
                    PlannedCall plan = SendTracker.sendingNothing(() -> planner.plan(session, guarded.within(longest)));
                    return BatchObservation.around(call, acting.observe(), guarded, observed -> {
                        beforeAction(observed, session, plan.aim(), guarded);
                        return plan.run().get();
                    });
                }));
    }

    void beforeAction(Call call, DesktopSession session, Supplier<Optional<ElementScope>> aim, Deadline deadline) {
        try {
            DesktopObserver.beforeAction(call, session, aim, screenshots, deadline);
        } catch (Failure failure) {
            throw failure.withSent(Failure.Sent.NOTHING);
        }
    }

    static Result dryRun(String description) {
        return Result.of("Dry run: would " + description + ". Nothing was done.")
                .with("dry_run", true);
    }

    static Result stamp(Result result, DesktopSession session) {
        Desktop.Description description = session.desktop().describe();
        return result.with(
                Map.of("platform", description.platform(), "driver", description.driver(), "session_id", session.id()));
    }

    /** Runs work that takes its own turns for input. */
    Result inSession(SessionArguments common, Call call, BiFunction<DesktopSession, Deadline, Result> work) {
        var either = new Cancellation();
        try (DesktopSession.Lease lease = SendTracker.sendingNothing(() -> sessions.use(common.sessionId(), call));
                var _ = either.follow(call.deadline().cancellation());
                var _ = either.follow(lease.session().ending())) {
            hotkeys.cover(lease.session());
            try {
                return stamp(work.apply(lease.session(), call.deadline().cancelledBy(either)), lease.session());
            } catch (Failure failure) {
                return stamp(Result.of(failure), lease.session());
            }
        }
    }
}
