package dev.deskhand.drivers.remote.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.drivers.remote.ExecutorDesktop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts programs in a guest. Commands go through the provider, since the executor runs none. */
record GuestLauncher(Guest guest, ExecutorDesktop executor) implements AppLauncher {
    /** A start that fails does so early. Following a program for longer would hold a connection for each. */
    private static final Duration FOLLOW = Duration.ofSeconds(60);

    private static final int MAX_REPORT_BYTES = 4096;

    /** Prints the process id; later the exit code and the program's last words. It reads the arguments from its input. */
    private static final String SCRIPT = """
            mapfile -d '' -n "$1" words
            log=$(mktemp) && exec 3>>"$log" 4<"$log" && rm "$log"
            (trap - INT QUIT; cd; exec setsid -- "${words[@]}") </dev/null >&3 2>&3 3>&- 4<&- &
            echo $!
            wait $!
            echo $?
            tail -c 1000 <&4
            """;

    @Override
    public Started application(String name, Deadline deadline) {
        return executor.application(name, deadline);
    }

    @Override
    public Started command(List<String> command, Deadline deadline) {
        AppLauncher.check(command);
        List<String> words = AtspiLaunchSettings.command(command, new Environment(Map.of("PATH", "none")));
        GuestProcess run = guest.exec(List.of("bash", "-c", SCRIPT, "launch", "" + words.size()), deadline);
        executor.countMutation();
        var pid = new CompletableFuture<Long>();
        var exit = new CompletableFuture<Exit>();
        Thread.ofPlatform().daemon().name("guest-launch").start(() -> follow(run, words, pid, exit));
        CompletableFuture.delayedExecutor(FOLLOW.toMillis(), TimeUnit.MILLISECONDS)
                .execute(run::close);
        return new Started(deadline.await(pid, "starting the program"), exit);
    }

    private static void follow(
            GuestProcess run, List<String> words, CompletableFuture<Long> pid, CompletableFuture<Exit> exit) {
        try (run) {
            run.input().write((String.join("\0", words) + "\0").getBytes(UTF_8));
            run.input().flush();
            var lines = new LineReader(run.output(), MAX_REPORT_BYTES);
            pid.complete(numberIn(lines));
            int code = (int) numberIn(lines);
            var said = new StringJoiner(" | ");
            while (said.length() < MAX_REPORT_BYTES
                    && lines.next().orElse(null) instanceof LineReader.Line.Text(String line)) {
                said.add(line);
            }
            exit.complete(new Exit(code, Texts.oneLine(said.toString())));
        } catch (IOException e) {
            pid.completeExceptionally(new Failure(
                    Code.LAUNCH_FAILED,
                    "the sandbox did not confirm the start: "
                            + Texts.quote(run.errors().get()),
                    "check computer_windows before launching again",
                    e));
        }
    }

    private static long numberIn(LineReader lines) throws IOException {
        if (lines.next().orElse(null) instanceof LineReader.Line.Text(String line) && line.matches("\\d{1,9}")) {
            return Long.parseLong(line);
        }
        throw new IOException("no number");
    }
}
