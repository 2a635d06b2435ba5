package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.tools.LaunchedWindowWait.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code computer_launch}: starts a program and returns once its window shows. */
record LaunchTool(DesktopCalls calls) {
    private static final int MAX_OUTPUT = 4000;

    /** Beyond the usual limit, for a large program's first start. */
    private static final Duration SPLASH_TIME = Duration.ofSeconds(45);

    record Launch(
            @Arg(value = "An installed application's name", max = 200) @Nullable
            String app,

            @Arg(value = "Program and arguments; sandbox only", min = 1, max = 1000, verbatim = true) @Nullable
            List<String> command,

            @Inline ActionArguments acting) {

        Launch {
            if ((app == null) == (command == null)) {
                throw Failure.invalid(
                        "exactly one of app and command is needed", "write it like {\"app\": \"mousepad\"}");
            }
        }

        String name() {
            return app != null ? app : requireNonNull(command).getFirst();
        }
    }

    Tool<?> tool() {
        return DesktopTraits.LAUNCH
                .tool(
                        "computer_launch",
                        Tool.Effect.CHANGES,
                        "Start a program and wait for its window.",
                        Launch.class,
                        this::launch)
                .allowing(SPLASH_TIME);
    }

    private Result launch(Launch wanted, Call call) {
        Deadline usual = call.deadline()
                .within(Duration.ofMillis(wanted.acting().common().limits().timeoutMs()));
        Call limited = call.arguments().hasNonNull("timeout_ms") ? call.withDeadline(usual) : call;
        return calls.actAtOnce(wanted.acting(), limited, (session, deadline) -> {
            if (!wanted.acting().common().limits().dryRun()) {
                StepPacing.of(session).beforeAction(deadline.within(usual.remaining()));
            }
            if (wanted.command() != null && !session.isSandbox()) {
                throw new Failure(
                        Code.POLICY_DENIED,
                        "command runs only in a sandbox",
                        "name an installed application in app, or call computer_start with image: \"desktop\"");
            }
            AppLauncher launcher = session.desktop().launcher();
            return PlannedCall.of(
                            "launch " + Texts.quote(wanted.name()),
                            () -> start(wanted, launcher, session.desktop(), usual, deadline))
                    .aimedAt(Optional::empty);
        });
    }

    private static Result start(
            Launch wanted, AppLauncher launcher, Desktop desktop, Deadline usual, Deadline deadline) {
        Optional<WindowList> before = Failure.tolerating(
                Set.of(Code.NOT_SUPPORTED), () -> desktop.windows().list(deadline));
        AppLauncher.Started started = wanted.command() != null
                ? launcher.command(wanted.command(), deadline)
                : launcher.application(wanted.name(), deadline);
        List<String> words = wanted.command() != null ? wanted.command() : List.of(wanted.name());
        Outcome outcome = before.map(
                        list -> new LaunchedWindowWait(desktop, words, list, deadline).await(started, usual))
                .orElseGet(Outcome.Unlisted::new);
        return switch (outcome) {
            case Outcome.Shown found -> shown(found, started);
            case Outcome.Ended(var exit) -> ended(exit);
            case Outcome.Unlisted _ ->
                Result.of("Started pid " + started.pid()
                                + ". This desktop cannot list its window, so look whether it has opened.")
                        .with("pid", started.pid());
        };
    }

    private static Result ended(AppLauncher.Exit exit) {
        String output = exit.output().stripTrailing();
        Result result = Result.of("It ended with exit code 0 and showed no window"
                        + (output.isEmpty() ? " and no output." : ". Its output:"))
                .with("exit_code", 0);
        return output.isEmpty()
                ? result
                : result.plus(Result.of(Texts.UNTRUSTED + "\n" + Texts.wellFormed(Texts.cut(output, MAX_OUTPUT))))
                        .omitting(Optional.of(Omission.leftOut("the rest of the output", "computer_exec gives more"))
                                .filter(_ -> Texts.length(output) > MAX_OUTPUT));
    }

    private static Result shown(Outcome.Shown found, AppLauncher.Started started) {
        Window window = found.window();
        long pid = window.pid() != 0 ? window.pid() : started.pid();
        String how = found.isNew() ? "Launched:" : "It was running already and opened no new window; it has";
        return Result.of(how + " window " + window.id() + " " + WindowTools.titleOf(window) + ", pid " + pid + ", "
                        + WindowTools.stateOf(window) + ".")
                .with("window_id", window.id())
                .with("pid", pid)
                .with("bounds", window.bounds())
                .with("new_window", found.isNew());
    }
}
