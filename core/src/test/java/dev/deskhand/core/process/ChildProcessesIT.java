package dev.deskhand.core.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChildProcessesIT {
    private static final Environment PLAIN = new Environment(Map.of("PATH", "/usr/bin:/bin"));

    @AutoClose
    private final ChildProcesses children = new ChildProcesses();

    private ChildProcess shell(String script) throws IOException {
        return children.start(List.of("/bin/sh", "-c", script), Path.of("/"), PLAIN);
    }

    private static long firstLine(ChildProcess child) throws IOException {
        return Long.parseLong(new BufferedReader(new InputStreamReader(child.output(), UTF_8)).readLine());
    }

    @Test
    void aChildThatIgnoresTermIsKilledWithItsDescendants() throws IOException {
        ChildProcess child = shell("trap '' TERM; sleep 300 & echo $!; wait");
        long grandchild = firstLine(child);
        child.close();
        assertThat(child.exit()).isCompletedWithValue(137);
        await().atMost(Duration.ofMinutes(1)).until(() -> !ProcessLiveness.runs(grandchild));
    }

    @Test
    void whatAChildLeavesBehindEndsWithIt() throws IOException {
        ChildProcess child = shell("sleep 300 >/dev/null 2>&1 & echo $!; read -r _");
        long orphan = firstLine(child);
        assertThat(ProcessLiveness.runs(orphan)).isTrue();
        child.input().close();
        await().atMost(Duration.ofMinutes(1)).until(() -> !ProcessLiveness.runs(orphan));
    }

    @Test
    void aChildGetsOnlyTheGivenEnvironmentAndItsLastErrorsAreKept() throws IOException {
        ChildProcess child = shell("echo early >&2; echo \"home=$HOME\" >&2; echo late >&2; exit 3");
        assertThat(child.exit().join()).isEqualTo(3);
        assertThat(child.lastErrors(2)).isEqualTo("home= | late");
    }
}
