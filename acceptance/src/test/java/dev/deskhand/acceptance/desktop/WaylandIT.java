package dev.deskhand.acceptance.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestCompositor;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The tools on a Wayland login, as a host calls them. */
class WaylandIT {
    private final ScratchUser scratch = new ScratchUser();

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void aPointReadFromAShrunkenPictureOfAScaledMonitorIsHit() {
        TestCompositor sway = TestCompositor.sway(scratch);
        McpProcess deskhand = McpProcess.deskhand(scratch, sway.environment());
        ProbeWindow probe = sway.start(ProbeWindow.titled("Target").target("dot", 50, 60, 10, 0xFF0000));
        JsonNode id = deskhand.ok("computer_windows", "{}")
                .metadata()
                .path("windows")
                .path(0)
                .path("id");
        deskhand.ok("computer_window", "{window_id: %s, action: 'move', x: 1500, y: 100}", id);

        ToolReply shot = deskhand.ok("computer_screenshot", "{display: 1, max_dimension: 1200}");
        deskhand.ok("computer_click", "{x: 232, y: 247, screenshot_id: %s}", shot.string("screenshot_id"));

        assertThat(shot.metadata().path("pixel_scale").asDouble()).isEqualTo(1.5);
        assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("dot");
        assertThat(deskhand.ok("computer_move", "{x: 9, y: 9}").text()).contains("does not tell");
        deskhand.call("computer_click", "{x: 1300, y: 9}").failedWith("invalid_arguments");
    }

    @Test
    void aLaunchedProgramsWindowIsAwaitedAndTakesText() {
        TestCompositor sway = TestCompositor.sway(scratch);
        Path log = scratch.root().resolve("launched");
        Path script = ScratchUser.write(
                scratch.root().resolve("notes.sh"),
                ProbeWindow.titled("Notes").command(log.toString()).stream()
                        .map(word -> "'" + word.replace("'", "'\\''") + "'")
                        .collect(Collectors.joining(" ", "exec ", "\n")));
        ScratchUser.write(
                scratch.home().resolve(".local/share/applications/notes.desktop"),
                "[Desktop Entry]\nType=Application\nName=My Notes\nExec=sh " + script + "\n");
        McpProcess deskhand = McpProcess.deskhand(scratch, sway.environment());

        ToolReply launched = deskhand.ok("computer_launch", "{app: 'My Notes', timeout_ms: 90000}");

        ProcessHandle program = ProcessHandle.of(launched.number("pid")).orElseThrow();
        try {
            assertThat(launched.text()).contains("Launched", "Notes");
            deskhand.ok("computer_type", "{window_id: %s, text: 'hello'}", launched.number("window_id"));
            ProbeWindow.reading(log).awaitText("hello");
            deskhand.ok("computer_window", "{window_id: %s, action: 'close'}", launched.number("window_id"));
        } finally {
            program.destroyForcibly();
        }
    }

    @Test
    void withNoWayToThePixelsElementsStillWork() {
        TestCompositor sway = TestCompositor.sway(scratch);
        ProbeWindow probe = sway.start(ProbeWindow.titled("Form"));
        McpProcess deskhand = McpProcess.deskhand(scratch, sway.environment().with("WAYLAND_DISPLAY", "absent"));

        assertThat(deskhand.ok("computer_start", "{}")
                        .metadata()
                        .path("screen")
                        .path("width")
                        .asInt())
                .isZero();
        deskhand.call("computer_screenshot", "{}").failedWith("unsupported_session");
        deskhand.ok("computer_act", "{app_name: 'probe', selector: 'text_area', action: 'set_value', text: 'by ref'}");

        probe.awaitText("by ref");
    }
}
