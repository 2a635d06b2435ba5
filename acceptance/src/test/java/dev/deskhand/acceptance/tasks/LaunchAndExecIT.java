package dev.deskhand.acceptance.tasks;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LaunchAndExecIT {
    @AutoClose
    private static final TaskSandbox SANDBOX = new TaskSandbox();

    @Test
    void aLaunchPassesOverSplashScreens() {
        for (String opening : List.of("splash", "unmarked")) {
            try (var program = SlowProgram.start(SANDBOX, "main-" + opening, opening)) {
                assertThat(program.launched().text()).contains("\"main-" + opening + "\"", "400x300");
            }
        }
    }

    @Test
    void aLaunchedCommandThatEndsWithoutAWindowGivesItsCodeAndOutput() {
        ToolReply ended = SANDBOX.launch("sh", "-c", "echo hello");
        ToolReply failed = SANDBOX.call("computer_launch", "{command: ['sh', '-c', 'echo sorry >&2; exit 3']}");

        assertThat(ended.text()).contains("exit code 0", "hello");
        assertThat(failed.failedWith("launch_failed").text()).contains("code 3", "sorry");
    }

    @Test
    void aWindowThatALaunchedCommandLeavesToAnotherProcessIsAwaited() {
        ToolReply launched = SANDBOX.launch("sh", "-c", "(sleep 0.3; xterm -T left) &");

        assertThat(launched.text()).contains("Launched", "\"left\"");
        SANDBOX.ok("computer_window", "{window_id: %s, action: 'kill'}", launched.number("window_id"));
    }

    @Test
    void aCommandGivesItsCodeAndBothOutputsAndLeavesItsBackgroundRunning() {
        ToolReply line = SANDBOX.ok(
                "computer_exec",
                "{command: %s}",
                "echo é | tee exchange/made; echo two >&2; sleep 600 & echo $! >pid; exit 7");
        ToolReply words = SANDBOX.ok("computer_exec", "{command: %s}", List.of("printf", "%s|", "a b", "$HOME"));

        assertThat(line.number("exit_code")).isEqualTo(7);
        assertThat(line.string("output")).isEqualTo("é\ntwo\n");
        assertThat(SANDBOX.file("made")).usingCharset(UTF_8).hasContent("é");
        assertThat(words.string("output")).isEqualTo("a b|$HOME|");
        assertThat(SANDBOX.ok("computer_exec", "{command: 'kill $(<pid)'}").number("exit_code"))
                .isZero();
        assertThat(SANDBOX.ok("computer_exec", "{command: ['no-such-program', 'x']}")
                        .number("exit_code"))
                .isEqualTo(127);
    }

    @Test
    void aLongOutputKeepsItsEndsAndAnEndlessOneIsStopped() {
        ToolReply counted = SANDBOX.ok("computer_exec", "{command: 'seq 200000', max_chars: 100}");

        assertThat(counted.text()).contains("1\n2\n3\n", "199999\n200000", "left out: the middle of 1288895 bytes");
        SANDBOX.call("computer_exec", "{command: 'yes'}").failedWith("too_large");
    }

    @Test
    void aCommandThatIsCancelledEndsWithItsChildren() {
        var cancellation = new Cancellation();
        var running = SANDBOX.uncounted.submit(
                "computer_exec",
                TestArguments.of("{command: 'sleep 600 & echo $! >exchange/child; wait', timeout_ms: 120000}"),
                cancellation);
        SANDBOX.awaitSaved("child", _ -> {});

        cancellation.cancel();

        running.join().failedWith("cancelled");
        patiently()
                .until(() -> SANDBOX.ok("computer_exec", "{command: 'kill -0 $(<exchange/child)'}")
                                .number("exit_code")
                        != 0);
    }

    @Test
    void aCommandThatOutlastsItsTimeFails() {
        assertThat(SANDBOX.call("computer_exec", "{command: 'sleep 600', timeout_ms: 300}")
                        .ok())
                .isFalse();
    }

    @Test
    void pathsThatTheUserListsCanBeReadAndNotWritten() {
        try (var user = new ScratchUser();
                var product = new AssembledProduct()) {
            Path shared = ScratchUser.write(user.root().resolve("shared/settings"), "colour=red");
            user.configure("computer: {connect_timeout_ms: 120000, sandbox_read_only: ['" + shared.getParent() + "']}");
            ToolClient agent = ToolClient.of(product.toolbox().connect(user.caller("agent")));
            agent.ok("computer_start", "{image: 'desktop', network: false, timeout_ms: 60000}");

            ToolReply ran = agent.ok(
                    "computer_exec", "{command: %s, timeout_ms: 60000}", "cat " + shared + "; echo >" + shared);

            assertThat(ran.string("output")).startsWith("colour=red").contains("Read-only file system");
            assertThat(shared).hasContent("colour=red");
        }
    }

    @Test
    void programsFindTheirPackagedSettingsAndNoAccountOfTheHost() {
        ToolReply listed = SANDBOX.ok("computer_exec", "{command: 'ls /etc/bash.bashrc /etc/shadow; cat /etc/passwd'}");

        assertThat(listed.string("output"))
                .contains("/etc/bash.bashrc\n", "'/etc/shadow': No such file")
                .doesNotContain("root:");
    }
}
