package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.AppLauncher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code computer_exec}: runs a command in a sandbox to its end. */
record ExecTool(DesktopCalls calls) {
    /** The bytes kept from each end of the output. */
    private static final int HALF_BYTES = 120_000;

    /** A sandbox keeps its files in memory. */
    private static final int MOST_BYTES = 64 << 20;

    private static final Duration STOPPING = Duration.ofSeconds(3);
    private static final Pattern REPORT = Pattern.compile("(?m)^(finished|stopped) (\\d{1,12})\n");

    record Exec(
            @Arg(value = "One bash line, or program and arguments", min = 1, max = 1000, verbatim = true)
            List<String> command,

            @Arg(min = 100, max = 100_000, orElse = "" + TextExcerpt.DEFAULT_CHARS)
            int maxChars,

            @Inline ActionArguments acting) {}

    Tool<?> tool() {
        return DesktopTraits.LAUNCH.tool(
                "computer_exec",
                Tool.Effect.CHANGES,
                "Run a command in the sandbox, for its exit code and output. Files: ~/exchange.",
                Exec.class,
                this::exec);
    }

    private Result exec(Exec wanted, Call call) {
        return calls.actAtOnce(wanted.acting(), call, (session, deadline) -> {
            if (!session.isSandbox()) {
                throw new Failure(
                        Code.POLICY_DENIED,
                        "commands run only in a sandbox",
                        "call computer_start with image: \"desktop\"");
            }
            AppLauncher.check(wanted.command());
            AppLauncher launcher = session.desktop().launcher();
            return PlannedCall.of("run the command", () -> {
                        // It may well read the file that the last action saves, and must also work beside a frozen
                        // program.
                        Optional<Omission> early = StepPacing.of(session).beforeRead(deadline);
                        return run(wanted, launcher, deadline).omitting(early);
                    })
                    .aimedAt(Optional::empty);
        });
    }

    private static Result run(Exec wanted, AppLauncher launcher, Deadline deadline) {
        String log = "/tmp/.deskhand-exec-" + UUID.randomUUID();
        var words =
                new ArrayList<>(List.of("bash", "-c", ClassResources.text(ExecTool.class, "exec.bash"), "exec", log));
        // The script's own limit holds if this process is gone by then.
        Stream.of(deadline.remaining().toSeconds() + 1, HALF_BYTES, MOST_BYTES)
                .forEach(number -> words.add(number.toString()));
        words.addAll(
                wanted.command().size() == 1
                        ? List.of("bash", "-c", wanted.command().getFirst())
                        : wanted.command());
        CompletableFuture<AppLauncher.Exit> exit =
                launcher.command(words, deadline).exit();
        try {
            var _ = deadline.completes(exit);
        } finally {
            if (!exit.isDone()) {
                Deadline stopping = Deadline.after(STOPPING);
                var _ = Failure.tolerating(() -> launcher.command(List.of("touch", log + ".stop"), stopping));
                var _ = stopping.completes(exit);
            }
        }
        Matcher report = REPORT.matcher(exit.isDone() ? exit.join().output() : "");
        if (!report.find()) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the sandbox did not tell how the command ended",
                    "check its effect before repeating it");
        }
        long bytes = Long.parseLong(report.group(2));
        Result output = shown(exit.join().output().substring(report.end()), bytes, wanted.maxChars());
        if (report.group(1).equals("finished")) {
            int code = exit.join().code();
            return Result.of("Exit code " + code + ".").with("exit_code", code).plus(output);
        }
        Failure stopped = bytes > MOST_BYTES
                ? new Failure(
                        Code.TOO_LARGE, "the command wrote over 64 MB, and was ended", "send its output to a file")
                : new Failure(
                                Code.TIMEOUT,
                                "the command was ended after "
                                        + deadline.limit().toMillis() + " ms",
                                "raise timeout_ms, or end it with & to leave it running")
                        .with("timed_out", true);
        return Result.of(stopped.withSent(Failure.Sent.SOMETHING)).plus(output);
    }

    /** A long output keeps its start and its end, where errors and totals are. */
    private static Result shown(String kept, long bytes, int maxChars) {
        if (bytes == 0) {
            return Result.of("No output.").with("output", "");
        }
        boolean whole = bytes <= 2 * HALF_BYTES && kept.length() <= maxChars;
        int half = Math.min(Math.min(maxChars, kept.length()) / 2, bytes > 2 * HALF_BYTES ? HALF_BYTES / 4 : maxChars);
        String text = Texts.wellFormed(
                whole ? kept : kept.substring(0, half) + "\n…\n" + kept.substring(kept.length() - half));
        Result result = Result.of(Texts.UNTRUSTED + "\n" + text.stripTrailing()).with("output", text);
        return whole
                ? result
                : result.omitting(Omission.leftOut(
                        "the middle of " + bytes + " bytes of output", "filter it in the command, or raise max_chars"));
    }
}
