package dev.deskhand.acceptance.mcp;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpLifetimeIT {
    @AutoClose
    private static final ScratchUser SCRATCH = new ScratchUser();

    private static final TestDisplay DISPLAY = TestDisplay.start(SCRATCH);

    /** Leaves the server attached to the test's display and owning a sandbox with a program that ignores signals. */
    private static List<ProcessHandle> getBusy(McpProcess deskhand) {
        deskhand.ok("computer_screenshot", "{session_id: 'native'}");
        deskhand.ok("computer_start", "{image: 'desktop', network: false, timeout_ms: 60000}");
        deskhand.ok(
                "computer_launch",
                "{command: ['sh', '-c', %s], timeout_ms: 60000}",
                "trap '' TERM HUP; setsid sleep 600 & mousepad");
        List<ProcessHandle> children = deskhand.child().handle().descendants().toList();
        assertThat(children)
                .extracting(process -> process.info().command().orElse(""))
                .anyMatch(command -> command.endsWith("Xvfb"))
                .anyMatch(command -> command.endsWith("sleep"));
        return children;
    }

    private static void assertEnd(List<ProcessHandle> processes) {
        patiently().untilAsserted(() -> assertThat(processes).noneMatch(ProcessLiveness::runs));
        assertThat(DISPLAY.server().exit()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource({"KILL,137", "TERM,143", "HUP,129", "none,0"})
    void nothingThatWeStartedOutlivesUs(String signal, int code) {
        // A signal that the test run ignores, as under nohup, would be ignored by the server too.
        var deskhand = new McpProcess(SCRATCH.start(
                DISPLAY.environment(),
                "env",
                "--default-signal",
                SourceTree.launcher().toString(),
                "mcp"));
        deskhand.initialize();
        List<ProcessHandle> children = getBusy(deskhand);
        if (signal.equals("none")) {
            deskhand.finish();
        } else {
            SCRATCH.run(
                    SCRATCH.environment(),
                    "sh",
                    "-c",
                    "kill -" + signal + " " + deskhand.child().pid());
        }
        assertThat(deskhand.child().exit().join()).isEqualTo(code);
        assertEnd(children);
    }

    @Test
    void weEndWhenTheHostIsKilledEvenIfOurInputStaysOpen() {
        // The sleep holds the input open, and setsid keeps the test's own clean-up from ending either side.
        String host = "exec 3<&0; setsid sh -c 'cat; exec sleep 600' <&3 | setsid \"$0\" mcp & wait";
        var deskhand = new McpProcess(SCRATCH.start(
                DISPLAY.environment(), "sh", "-c", host, SourceTree.launcher().toString()));
        List<ProcessHandle> all = getBusy(deskhand);
        ProcessHandle java = all.stream()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
        List<ProcessHandle> children = java.descendants().toList();
        try {
            deskhand.child().handle().destroyForcibly();
            patiently().until(() -> !ProcessLiveness.runs(java));
            assertEnd(children);
        } finally {
            all.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
