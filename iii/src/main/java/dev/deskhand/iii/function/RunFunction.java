package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.desktop.judge.JudgeSettings;
import dev.deskhand.desktop.run.Goal;
import dev.deskhand.desktop.run.GoalActions;
import dev.deskhand.desktop.run.GoalReport;
import dev.deskhand.desktop.run.GoalRun;
import dev.deskhand.desktop.run.ProgramView;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.iii.bus.TraceContext;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.iii.trigger.SessionTriggers;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code computer::run}. */
record RunFunction(
        BusSessions stations,
        InputGuard guard,
        SessionTriggers topics,
        BusJudges judges,
        Supplier<BusSettings> settings) {
    private static final String ID = "computer::run";
    private static final int BUSY_TRIES = 10;
    private static final Duration BUSY_PAUSE = Duration.ofMillis(100);

    /** For the first read, and a deed that is under way when the run's own time ends. */
    private static final Duration OVERRUN = Duration.ofSeconds(30);

    record Run(
            @Inline SessionRequest of,

            @Arg(value = "What the program should show at the end", verbatim = true)
            String goal,

            @Arg(value = "Exact name of the program; or give app_pid", verbatim = true) @Nullable
            String appName,

            @Arg(min = 0, max = BusRequestReader.UINT) @Nullable
            Long appPid,

            @Arg(value = "Texts to type, by field label", orElse = "{}", verbatim = true)
            Map<String, String> inputs,

            @Arg(value = "At most 60", min = 0, orElse = "10")
            long maxSteps,

            @Arg(value = "At most 240000", min = 0, orElse = "60000")
            long timeoutMs) {}

    /** The bus's tree and refs. Any gesture on the real desktop since the run began disturbs it. */
    private record BusView(BusSession station, long stirs) implements ProgramView {
        @Override
        public TreeListing read(ElementScope program, Deadline deadline) {
            for (int tries = 0; ; tries++) {
                try {
                    return new Trees(station, TreeScope.USUAL).outline(() -> program, deadline);
                } catch (Failure failure) {
                    if (failure.code() != Code.RATE_LIMITED || tries == BUSY_TRIES) {
                        throw failure;
                    }
                    deadline.sleep(BUSY_PAUSE, "waiting for another accessibility call");
                }
            }
        }

        @Override
        public Optional<String> disturbance() {
            return station.refs().stirs() == stirs
                    ? Optional.empty()
                    : Optional.of("someone else used the pointer or the keys");
        }
    }

    void offerAt(FunctionRegistrar registrar) {
        registrar.offer(
                ID,
                FunctionRegistrar.Audience.AGENTS,
                "Drive one program towards a goal; the judge worker picks each element. Text comes only from inputs. Native only.",
                Run.class,
                _ -> new FunctionRegistrar.Route("computer_run", BusErrorMapping.READING),
                this::run);
    }

    private Map<String, Object> run(Run run, Call call, TraceContext trace) {
        Goal goal = Goal.of(run.goal, run.appName, run.appPid, run.inputs, run.maxSteps, run.timeoutMs);
        new TreeScope(run.appPid, run.appName, null, null, null).check();
        GoalReport report = stations.use(
                run.of.sessionId(),
                call,
                (station, deadline) -> station.asOnlyRun(() -> drive(goal, station, judge(call, trace), deadline)));
        return report.facts(failure -> BusErrorMapping.ACTING.of(failure).line());
    }

    private GoalReport drive(Goal goal, BusSession station, GoalJudge judge, Deadline deadline) {
        DesktopSession session = station.session();
        var actions = new GoalActions(session, guard, station.inspector(), ElementActor.Fallback.FORBIDDEN);
        topics.announceActivity(session.id(), ID, Map.of());
        Progress progress = (step, most, action) -> topics.announceActivity(
                session.id(), ID, Map.of("step", (int) step, "max_steps", (int) most, "action", action));
        var view = new BusView(station, station.refs().stirs());
        var either = new Cancellation();
        try (var _ = either.follow(deadline.cancellation());
                var _ = either.follow(station.stopping())) {
            Deadline outer = deadline.within(goal.limit().plus(OVERRUN)).cancelledBy(either);
            return new GoalRun(goal, view, actions, judge, progress, outer).run();
        }
    }

    /** An endpoint in this machine's own configuration takes the judge worker's place. */
    private GoalJudge judge(Call call, TraceContext trace) {
        JudgeSettings own = call.settings(ComputerSettings.SECTION).judge();
        return own != null
                ? GoalJudge.of(own, call.caller().environment(), Optional.empty())
                : judges.of(
                        trace,
                        settings.get()
                                .values()
                                .path("judge_provider")
                                .asString("")
                                .strip());
    }
}
