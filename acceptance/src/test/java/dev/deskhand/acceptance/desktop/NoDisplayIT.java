package dev.deskhand.acceptance.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NoDisplayIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void withNoDisplayTheErrorNamesTheCauseAndTheSandboxStillWorks() {
        McpProcess deskhand = McpProcess.deskhand(scratch, scratch.environment());
        ToolReply refused = deskhand.call("computer_click", "{x: 1, y: 1}").failedWith("no_display");
        assertThat(refused.text()).contains("DISPLAY");
        assertThat(List.of(refused.string("action"), refused.string("platform")))
                .containsExactly("click", "linux");
        ToolReply status = deskhand.ok("computer_status", "{}");
        assertThat(status.string("supported")).isEqualTo("false");
        assertThat(status.string("install_hint")).contains("DISPLAY");

        deskhand.ok("computer_start", "{image: 'desktop', network: false, timeout_ms: 60000}");
        assertThat(deskhand.ok("computer_status", "{}").string("supported")).isEqualTo("true");
        assertThat(deskhand.ok("computer_permissions", "{}").string("granted")).isEqualTo("true");
    }

    @Test
    void aServerThatDiesInMidCallIsNamedAndTheNextOneIsFound() {
        TestDisplay display = TestDisplay.start(scratch);
        ProbeWindow probe = ProbeWindow.titled("Doomed").at(0, 0).start(display);
        McpProcess deskhand = McpProcess.deskhand(scratch, display.environment());
        var drag = deskhand.begin("computer_drag", "{from_x: 50, from_y: 50, to_x: 300, to_y: 200, duration_ms: 5000}");
        probe.awaitEvents("press", 1);
        display.kill();
        drag.join().failedWith("display_lost");
        assertThat(deskhand.call("computer_screenshot", "{}").string("code")).isIn("display_lost", "no_display");

        display.restart();
        ProbeWindow next = ProbeWindow.titled("Next").start(display);
        deskhand.ok("computer_type", "{text: 'back é', window_id: %s}", next.windowId());
        next.awaitText("back é");
    }

    @Test
    void aWaylandLoginIsNeverMistakenForItsXServer() {
        TestDisplay display = TestDisplay.start(scratch);
        McpProcess deskhand = McpProcess.deskhand(scratch, display.environment().with("WAYLAND_DISPLAY", "wayland-0"));
        assertThat(deskhand.call("computer_screenshot", "{}")
                        .failedWith("unsupported_session")
                        .text())
                .contains("Wayland", "sandbox");
        deskhand.call("computer_click", "{x: 1, y: 1}").failedWith("unsupported_session");
    }
}
