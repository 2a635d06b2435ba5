package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.desktop.judge.JudgeSettings;
import dev.deskhand.desktop.run.Goal;
import dev.deskhand.desktop.run.GoalActions;
import dev.deskhand.desktop.run.GoalReport;
import dev.deskhand.desktop.run.GoalRun;
import dev.deskhand.desktop.run.LastGoalRun;
import dev.deskhand.desktop.run.ProgramView;
import java.time.Duration;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code computer_run}: many steps in one program for one call of the caller's model. */
record GoalRunTool(DesktopCalls calls) {
    /** For the first read, and an action that is under way when the run's own time ends. */
    private static final Duration OVERRUN = Duration.ofSeconds(20);

    record Run(
            @Inline Goal goal,
            @Arg(min = 0, max = 100) @Nullable String sessionId,
            @Arg(orElse = "false") boolean dryRun) {}

    Tool<?> tool() {
        return DesktopTraits.GOAL_RUN
                .tool(
                        "computer_run",
                        Tool.Effect.CHANGES,
                        "Drive one program towards a goal; a judge model picks each click and field.",
                        Run.class,
                        this::run)
                .allowing(OVERRUN);
    }

    private Result run(Run run, Call call) {
        Goal goal = run.goal();
        var common = new SessionArguments(run.sessionId(), new LimitArguments(run.dryRun(), 0));
        return calls.inSession(common, call, (session, deadline) -> {
            DesktopClientOptions client = DesktopClientOptions.of(call);
            ElementReader reader = client.reader(session);
            ProgramView view = client.view() != null ? client.view() : ProgramView.pruned(reader);
            if (run.dryRun()) {
                String app = view.read(goal.program(), deadline).tree().app();
                return DesktopCalls.dryRun("drive " + Texts.quote(app) + " for up to " + goal.maxSteps() + " steps");
            }
            JudgeSettings configured = session.settings().judge();
            GoalJudge judge =
                    configured == null && client.judge() != null ? client.judge() : GoalJudge.of(configured, call);
            var actions = new GoalActions(session, calls.guard(), reader, client.fallback());
            calls.beforeAction(call, session, () -> Optional.of(goal.program()), deadline);
            return calls.guard().look(session, () -> {
                GoalReport report = new GoalRun(goal, view, actions, judge, call.progress(), deadline).run();
                LastGoalRun.keep(session, report);
                return Result.of(words(report))
                        .plus(report.listing().toResult())
                        .with(report.facts(GoalRunTool::words))
                        .withValue(report);
            });
        });
    }

    private static String words(GoalReport report) {
        var text = new StringJoiner("\n");
        text.add("Status " + report.status()
                + (report.status() == GoalReport.Status.DONE
                        ? ": the judge holds the goal reached"
                        : ": the goal was not confirmed")
                + (report.reason().isEmpty() ? "" : "; " + report.reason()) + ".");
        GoalReport.Wanted wanted = report.needsText();
        if (wanted != null) {
            text.add("No one key of " + wanted.inputKeys() + " fits [ref=" + wanted.ref() + "] " + wanted.label()
                    + "; add it to inputs under its label, or set it with computer_act.");
        }
        int number = 0;
        for (GoalReport.Step step : report.steps()) {
            Failure error = step.error();
            text.add(++number + ". " + step.action()
                    + (error != null ? ": " + words(error) : step.changed() ? "" : ": nothing changed"));
        }
        return text.toString();
    }

    private static String words(Failure failure) {
        return failure.code().wireName() + ": " + failure.reason();
    }
}
