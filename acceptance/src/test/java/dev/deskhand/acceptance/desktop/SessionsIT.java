package dev.deskhand.acceptance.desktop;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionsIT {
    private static final String SANDBOX =
            "{image: 'desktop', network: false, width: 640, height: 480, timeout_ms: 60000}";

    @AutoClose
    private final Stage stage = new Stage(1280, 800);

    private final McpProcess deskhand = stage.deskhand;

    private ProbeWindow onTheRealDesktop() {
        return ProbeWindow.titled("Real").at(0, 0).size(600, 400).start(stage.display);
    }

    private static void assertGoesNowhere(ToolClient client) {
        client.call("computer_click", "{x: 100, y: 100}").failedWith("no_such_session");
        client.call("computer_screenshot", "{}").failedWith("no_such_session");
    }

    private void assertUntouched(ProbeWindow real) {
        deskhand.ok("computer_click", "{x: 100, y: 100, button: 'middle', session_id: 'native'}");
        assertThat(real.awaitEvents("press", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("middle");
    }

    @Test
    void workGoesToTheSandboxAndAfterItStopsToNoDesktopAtAll() {
        ProbeWindow real = onTheRealDesktop();
        ToolReply started = deskhand.ok("computer_start", SANDBOX);
        List<String> command = ProbeWindow.titled("Inside").at(0, 0).command("/home/desk/exchange/log");
        deskhand.ok("computer_launch", "{command: %s, timeout_ms: 60000}", command);
        ProbeWindow inside = ProbeWindow.reading(Path.of(started.string("exchange"), "log"));
        deskhand.ok("computer_click", "{x: 100, y: 100}");
        inside.awaitEvents("press", 1);
        String shot = deskhand.ok("computer_screenshot", "{}").string("screenshot_id");
        deskhand.call("computer_click", "{x: 100, y: 100, screenshot_id: %s, session_id: 'native'}", shot)
                .failedWith("stale_screenshot");
        assertThat(deskhand.ok("computer_sessions", "{}").text()).contains("sandbox, 640x480", "(default)");

        assertThat(deskhand.ok("computer_stop", "{}").string("was_running")).isEqualTo("true");
        assertGoesNowhere(deskhand);
        assertUntouched(real);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{image: 'no-such-image'}", "{image: 'desktop', widht: 800}"})
    void aClickSentBehindAStartThatFailsGoesNowhere(String start) {
        ProbeWindow real = onTheRealDesktop();
        var failed = deskhand.begin("computer_start", start);
        assertGoesNowhere(deskhand);
        assertThat(failed.join().ok()).isFalse();
        assertUntouched(real);
    }

    @Test
    void aSandboxThatDiesIsNamedAsTheCause() {
        deskhand.ok("computer_start", SANDBOX);
        deskhand.child()
                .handle()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/bwrap"))
                .forEach(ProcessHandle::destroyForcibly);
        patiently()
                .untilAsserted(
                        () -> assertThat(deskhand.call("computer_windows", "{}").text())
                                .contains("no_such_session", "ended by itself"));
    }

    @Test
    void anotherProcessInTheWorkspaceIsKeptOffTheRealDesktopWhileASandboxLives() {
        try (McpProcess other = McpProcess.deskhand(stage.scratch, stage.display.environment())) {
            String id = deskhand.ok("computer_start", SANDBOX).string("session_id");
            assertGoesNowhere(other);
            other.call("computer_screenshot", "{session_id: %s}", id).failedWith("no_such_session");
            deskhand.child().handle().destroyForcibly();
            deskhand.child().exit().join();
            assertThat(other.ok("computer_screenshot", "{}").string("session_id"))
                    .isEqualTo("native");
        }
    }

    @Test
    void theSandboxFlagBootsOneOnFirstUseAndRefusesEverythingElse() {
        stage.scratch.configure("computer: {sandbox_width: 700, sandbox_network: false, max_sessions: 1}");
        try (McpProcess confined = McpProcess.deskhand(stage.scratch, stage.display.environment(), "--sandbox")) {
            assertThat(confined.ok("computer_screenshot", "{timeout_ms: 60000}")
                            .picture()
                            .getWidth())
                    .isEqualTo(700);
            confined.call("computer_screenshot", "{session_id: 'native'}").failedWith("policy_denied");
            confined.call("computer_start", "{}").failedWith("session_limit");
            confined.ok("computer_stop", "{session_id: 'c1'}");
            confined.call("computer_start", "{endpoint: 'native'}").failedWith("policy_denied");
            confined.call("computer_start", "{endpoint: 'ws://localhost:1', dry_run: true}")
                    .failedWith("policy_denied");
            confined.call("computer_start", "{network: true, dry_run: true}").failedWith("policy_denied");
        }
    }

    @Test
    void aProgramThatFailsToStartSaysWhy() {
        deskhand.ok("computer_start", SANDBOX);
        assertThat(deskhand.call("computer_launch", "{command: ['sh', '-c', 'echo no luck >&2; exit 7']}")
                        .failedWith("launch_failed")
                        .text())
                .contains("code 7");
    }
}
