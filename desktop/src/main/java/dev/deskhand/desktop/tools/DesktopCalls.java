package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.ObserveMode;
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
import java.util.function.Function;
import java.util.function.Supplier;

/** What the desktop tools share: finding the session, dry runs, the input queue, and the metadata of every reply. */
record DesktopCalls(
        DesktopSessions sessions, InputGuard guard, EmergencyHotkey hotkeys, ScreenshotReplies screenshots) {
    /** Plans a call's work, within a deadline that also ends with the session. */
    interface Planner {
        PlannedCall plan(DesktopSession session, Deadline deadline);
    }

    /** Runs work that only looks, at once. */
    Result read(SessionArguments common, Call call, Planner planner) {
        return inSession(
                common,
                call,
                (session, deadline) -> SendTracker.sendingNothing(() -> {
                    call.passTurn();
                    Optional<Omission> early = StepPacing.of(session).beforeRead(deadline);
                    PlannedCall plan = planner.plan(session, deadline);
                    if (!common.limits().dryRun()) {
                        return guard.look(session, plan.run()).omitting(early);
                    }
                    plan.validate().run();
                    return dryRun(plan.description());
                }));
    }

    /** The same, for work that has nothing to validate. {@code description} is as a plan's. */
    Result read(
            SessionArguments common, Call call, String description, BiFunction<DesktopSession, Deadline, Result> work) {
        return read(
                common, call, (session, deadline) -> PlannedCall.of(description, () -> work.apply(session, deadline)));
    }

    /** Runs work that is no input, while the caller's later input waits. */
    Result hold(SessionArguments common, Call call, Planner planner) {
        if (common.limits().dryRun()) {
            return read(common, call, planner);
        }
        return inSession(common, call, (session, deadline) -> {
            Optional<Omission> early = StepPacing.of(session).beforeRead(deadline);
            return planner.plan(session, deadline).run().get().omitting(early);
        });
    }

    /** Runs work that changes the desktop, when its turn comes and unless a person objects. */
    Result act(ActionArguments acting, Call call, Planner planner) {
        return actAtOnce(acting, call, (session, deadline) -> {
            if (!acting.common().limits().dryRun()) {
                StepPacing.of(session).beforeAction(deadline);
            }
            return planner.plan(session, deadline);
        });
    }

    /** The same, without waiting until the last action has been handled. */
    Result actAtOnce(ActionArguments acting, Call call, Planner planner) {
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
                        return StepPacing.of(session).track(plan.run(), guarded);
                    });
                }));
    }

    /** Has everyone who will report on the call look at the program that it is about to act on. */
    void beforeAction(Call call, DesktopSession session, Supplier<Optional<ElementScope>> aim, Deadline deadline) {
        Function<ObserveMode, DesktopObserver> begin =
                mode -> new DesktopObserver(mode, session, screenshots, deadline);
        try {
            call.observation()
                    .watch(session, DesktopObserver.class, begin)
                    .forEach(one -> one.beforeAction(aim, deadline));
        } catch (Failure failure) {
            throw failure.withSent(Failure.Sent.NOTHING);
        }
    }

    static Result dryRun(String description) {
        return Result.of("Dry run: would " + description + ". Nothing was done.")
                .with("dry_run", true);
    }

    /** What every reply says of the desktop that it is about. */
    static Map<String, String> identity(DesktopSession session) {
        Desktop.Description description = session.desktop().describe();
        return Map.of("platform", description.platform(), "driver", description.driver(), "session_id", session.id());
    }

    /** The same for a reply that is about none. */
    static Map<String, String> noIdentity() {
        String system = System.getProperty("os.name", "");
        String platform = system.startsWith("Mac") ? "darwin" : system.startsWith("Windows") ? "win32" : "linux";
        return Map.of("platform", platform, "driver", "none");
    }

    /** Runs work that takes its own turns for input. */
    Result inSession(SessionArguments common, Call call, BiFunction<DesktopSession, Deadline, Result> work) {
        var either = new Cancellation();
        try (DesktopSession.Lease lease = SendTracker.sendingNothing(() -> sessions.use(common.sessionId(), call));
                var _ = either.follow(call.deadline().cancellation());
                var _ = either.follow(lease.session().ending())) {
            hotkeys.cover(lease.session());
            try {
                return work.apply(lease.session(), call.deadline().cancelledBy(either))
                        .with(identity(lease.session()));
            } catch (Failure failure) {
                return Result.of(UnresponsiveWindows.explaining(
                                failure, lease.session().desktop(), either))
                        .with(identity(lease.session()));
            }
        }
    }
}
