package dev.deskhand.drivers.remote.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.drivers.remote.ExecutorDesktop;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts programs in a guest. Commands go through the provider, since the executor runs none. */
record GuestLauncher(Guest guest, ExecutorDesktop executor) implements AppLauncher {
    /** Just longer than any call waits. Following a program for good would hold a connection for each. */
    private static final Duration FOLLOW = Duration.ofSeconds(130);

    /** Prints the process id; later the exit code, the count of newer processes, and the end of the output. It reads the arguments from its input. */
    private static final String SCRIPT = """
            mapfile -d '' -n "$1" words
            [[ ! -e $3 ]] || export JAVA_TOOL_OPTIONS="$4 ${JAVA_TOOL_OPTIONS-}"
            log=$(mktemp) && exec 3>>"$log" 4<"$log" && rm "$log"
            (trap - INT QUIT; cd; exec setsid -- "${words[@]}") </dev/null >&3 2>&3 3>&- 4<&- &
            echo $!
            wait $!
            echo $?
            left=0
            for process in /proc/[0-9]*; do ((${process##*/} < $!)) || left=$((left + 1)); done
            echo $left
            tail -c "$2" <&4
            """;

    @Override
    public Started application(String name, Deadline deadline) {
        return executor.application(name, deadline);
    }

    @Override
    public Started command(List<String> command, Deadline deadline) {
        AppLauncher.check(command);
        List<String> words = AtspiLaunchSettings.command(command, new Environment(Map.of("PATH", "none")));
        GuestProcess run = guest.exec(
                List.of(
                        "bash",
                        "-c",
                        SCRIPT,
                        "launch",
                        "" + words.size(),
                        "" + Exit.MAX_OUTPUT_BYTES,
                        AtspiLaunchSettings.JAVA_BRIDGE_FILE,
                        AtspiLaunchSettings.JAVA_OPTIONS),
                deadline);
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
            pid.complete(numberIn(run.output()));
            int code = (int) numberIn(run.output());
            boolean leftNothing = numberIn(run.output()) == 0;
            exit.complete(
                    new Exit(code, new String(run.output().readNBytes(Exit.MAX_OUTPUT_BYTES), UTF_8), leftNothing));
        } catch (IOException e) {
            pid.completeExceptionally(new Failure(
                    Code.LAUNCH_FAILED,
                    "the sandbox did not confirm the start: "
                            + Texts.quote(run.errors().get()),
                    "check computer_windows before launching again",
                    e));
        }
    }

    /** Reads one line and nothing beyond it. */
    private static long numberIn(InputStream report) throws IOException {
        var line = new StringBuilder();
        for (int next = report.read(); next != '\n'; next = report.read()) {
            if (next < '0' || next > '9' || line.length() == 9) {
                throw new IOException("no number");
            }
            line.append((char) next);
        }
        return Long.parseLong("0" + line);
    }
}
