package dev.deskhand.core.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * A small shell that ends our children when its input closes, which the kernel does for us even after SIGKILL. It
 * ignores the signals that a terminal or a host sends to our whole process group.
 */
final class ShellWatchdog implements ProcessWatchdog {
    private static final String SCRIPT = """
            trap '' HUP INT TERM QUIT
            watched=
            while read -r verb pid; do
              case $verb in
                watch) watched="$watched $pid" ;;
                finish)
                  kill -KILL "-$pid"
                  rest=
                  for other in $watched; do [ "$other" = "$pid" ] || rest="$rest $other"; done
                  watched=$rest ;;
              esac
            done
            [ -n "$watched" ] || exit 0
            for pid in $watched; do kill -TERM "-$pid" || kill -TERM "$pid"; done
            sleep 1
            for pid in $watched; do kill -KILL "-$pid" || kill -KILL "$pid"; done
            """;

    private final OutputStream orders;

    ShellWatchdog() {
        ProcessBuilder builder = ChildProcesses.detached(
                        List.of("/bin/sh", "-c", SCRIPT, "deskhand-reaper"),
                        new Environment(Map.of("PATH", "/usr/bin:/bin")))
                .directory(new File("/"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);

        try {
            orders = builder.start().getOutputStream();
        } catch (IOException e) {
            throw new Failure(
                    Code.LAUNCH_FAILED, "cannot start /bin/sh: " + e.getMessage(), "check the limit on processes", e);
        }
    }

    @Override
    public void watch(long pid) {
        send("watch " + pid);
    }

    @Override
    public void finish(long pid) {
        send("finish " + pid);
    }

    private synchronized void send(String order) {
        try {
            orders.write((order + "\n").getBytes(US_ASCII));
            orders.flush();
        } catch (IOException e) {
            LoggerFactory.getLogger(ShellWatchdog.class).debug("The watchdog has gone", e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            orders.close();
        } catch (IOException _) {
            // It has gone already.
        }
    }
}
