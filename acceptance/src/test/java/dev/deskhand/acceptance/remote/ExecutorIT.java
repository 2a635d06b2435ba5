package dev.deskhand.acceptance.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A real executor on a real desktop, used by our own driver and as cua's clients use it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExecutorIT {
    private final ScratchUser far = new ScratchUser();
    private final ScratchUser near = new ScratchUser();
    private TestDisplay display;
    private ProbeWindow probe;
    private ExecutorProcess executor;
    private McpProcess agent;
    private int x;
    private int y;

    @BeforeAll
    void start() {
        display = TestDisplay.start(far);
        probe = ProbeWindow.titled("Far")
                .at(100, 100)
                .target("dot", 50, 60, 10, 0xFF0000)
                .start(display);
        x = probe.drawn().screenX() + 55;
        y = probe.drawn().screenY() + 65;
        executor = ExecutorProcess.start(far, display.environment());
        near.configure(executor.configuration() + "  default_endpoint: " + executor.url() + "\n  max_sessions: 9\n");
        agent = McpProcess.deskhand(near, near.environment());
    }

    @BeforeEach
    void tidy() {
        agent.ok("computer_focus", "{window_id: %s}", probe.windowId());
        probe.forget();
    }

    @AfterAll
    void stop() {
        near.close();
        far.close();
    }

    @Test
    void aClickOnAScaledScreenshotLandsOnWhatItShowed() {
        ToolReply shot = agent.ok("computer_screenshot", "{max_dimension: 640}");
        assertThat(shot.picture().getRGB(x / 2, y / 2) & 0xFFFFFF).isEqualTo(0xFF0000);

        agent.ok("computer_click", "{x: %s, y: %s, screenshot_id: %s}", x / 2, y / 2, shot.string("screenshot_id"));

        assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("dot");
        probe.awaitEvents("release", 1);
    }

    @Test
    void aScreenshotAfterTheMonitorsChangedShowsTheNewLayout() {
        int whole =
                agent.ok("computer_screenshot", "{max_dimension: 0}").picture().getWidth();
        display.run("xrandr", "--setmonitor", "*half", "640/170x480/127+0+0", "screen");
        try {
            assertThat(agent.ok("computer_screenshot", "{max_dimension: 0}")
                            .picture()
                            .getWidth())
                    .isEqualTo(640);
        } finally {
            display.run("xrandr", "--delmonitor", "half");
        }
        assertThat(agent.ok("computer_screenshot", "{max_dimension: 0}")
                        .picture()
                        .getWidth())
                .isEqualTo(whole);
    }

    @Test
    void aFormIsFilledByElementAndItsRefsDieWithTheExecutor() throws IOException {
        ChildProcess form = display.start("zenity", "--entry", "--text=Name");
        ToolReply found = agent.ok("computer_find", "{selector: 'text_field', app_name: 'zenity', timeout_ms: 30000}");
        String ref = found.metadata().at("/elements/0/ref").asString();
        assertThat(agent.ok("computer_act", "{action: 'set_value', ref: %s, text: 'Zoë', observe: 'changes'}", ref)
                        .text())
                .contains("Zoë");

        executor.child().handle().destroyForcibly();
        executor.child().exit().join();
        agent.call("computer_screenshot", "{}").failedWith("remote_unreachable");
        assertThat(agent.call("computer_type", "{text: 'lost'}")
                        .failedWith("remote_unreachable")
                        .text())
                .contains("nothing was sent");
        executor = ExecutorProcess.start(
                far,
                display.environment(),
                List.of(),
                "--port",
                "" + URI.create(executor.url()).getPort());

        agent.call("computer_act", "{action: 'set_value', ref: %s, text: 'stale'}", ref)
                .failedWith("stale_ref");
        agent.ok("computer_act", "{action: 'invoke', selector: %s, app_name: 'zenity'}", "button[name='OK']");
        assertThat(new String(form.output().readAllBytes(), UTF_8)).isEqualTo("Zoë\n");
    }

    @Test
    void aClientThatIsKilledInADragLeavesNothingDown() {
        var other = McpProcess.deskhand(near, near.environment());
        var _ = other.begin(
                "computer_drag",
                "{from_x: %s, from_y: %s, to_x: %s, to_y: %s, duration_ms: 5000, modifiers: ['ctrl']}",
                x,
                y,
                x + 200,
                y);
        probe.awaitEvents("press", 1);

        other.child().handle().destroyForcibly();

        assertThat(probe.awaitEvents("release", 1).getFirst().x()).isLessThan(255);
        assertThat(probe.awaitEvents("keyup", 1).getFirst().name()).isEqualTo("Control_L");
    }

    @Test
    void theFarMachinesEmergencyStopHolds() {
        var owner = new SharedRuntimeUser(far, display.environment());
        owner.run("pause");
        try {
            agent.call("computer_click", "{x: %s, y: %s}", x, y).failedWith("paused");
        } finally {
            owner.run("resume");
        }
        agent.ok("computer_click", "{x: %s, y: %s, button: 'middle'}", x, y);
        assertThat(probe.awaitEvents("press", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("middle");
        probe.awaitEvents("release", 1);
    }

    @Test
    void aWrongOrMissingTokenIsRefusedAndLeavesNoSession() {
        try (var stranger = new ScratchUser()) {
            stranger.configure(executor.configuration().replace(ExecutorProcess.TOKEN, "hunter2"));
            var other = McpProcess.deskhand(stranger, stranger.environment());

            assertThat(other.call("computer_start", "{endpoint: %s}", executor.url())
                            .failedWith("permission_denied")
                            .text())
                    .contains("correct its entry")
                    .doesNotContain("hunter2");
            assertThat(other.call(
                                    "computer_start",
                                    "{endpoint: %s}",
                                    executor.url().replace("127.0.0.1", "localhost"))
                            .failedWith("permission_denied")
                            .text())
                    .contains("add its token");
            assertThat(other.ok("computer_sessions", "{}").number("count")).isZero();
        }
    }

    @Test
    void theSharedRuntimeTakesItsRemoteSessionUpAgainAfterAKillAndAfterAStop() {
        try (var user = new SharedRuntimeUser(near, near.environment())) {
            ToolClient calls = user.calls(near.environment());
            String id =
                    calls.ok("computer_start", "{endpoint: %s}", executor.url()).string("session_id");
            long epoch = calls.ok("computer_sessions", "{}")
                    .metadata()
                    .at("/sessions/0/created_ms")
                    .asLong();

            user.killRuntime();
            assertThat(calls.ok("computer_click", "{x: %s, y: %s}", x, y).string("session_id"))
                    .isEqualTo(id);
            assertThat(calls.ok("computer_sessions", "{}")
                            .metadata()
                            .at("/sessions/0/created_ms")
                            .asLong())
                    .isGreaterThan(epoch);
            assertThat(user.get("/metrics")).as("a restored session counts").contains("deskhand_sessions 1.0");

            // This time the executor comes back later than the runtime.
            user.run("serve", "--stop");
            executor.close();
            calls.call("computer_screenshot", "{timeout_ms: 500}").failedWith("timeout");
            executor = ExecutorProcess.start(
                    far,
                    display.environment(),
                    List.of(),
                    "--port",
                    "" + URI.create(executor.url()).getPort());
            assertThat(calls.ok("computer_click", "{x: %s, y: %s}", x, y).string("session_id"))
                    .isEqualTo(id);
            probe.awaitEvents("release", 2);

            calls.ok("computer_stop", "{}");
            user.run("serve", "--stop");
            calls.call("computer_screenshot", "{}").failedWith("no_such_session");
        }
    }

    @Test
    void cuasCommandsReachTheProgram() throws Exception {
        try (var cua = CuaClient.admitted(executor.url())) {
            assertThat(cua.ok("get_screen_size", "{}").path("size").toString())
                    .isEqualTo("{\"width\":1280,\"height\":800}");
            byte[] png = cua.ok("screenshot", "{}").path("image_data").binaryValue();
            assertThat(ImageIO.read(new ByteArrayInputStream(png)).getRGB(x, y) & 0xFFFFFF)
                    .isEqualTo(0xFF0000);
            cua.ok("hotkey", "{keys: ['ctrl', 'a']}");
            cua.ok("type_text", "{text: 'née 你'}");
            cua.ok("press_key", "{key: 'page_down'}");
            cua.ok("key_down", "{key: 'shift'}");
            cua.ok("left_click", "{x: " + x + ", y: " + y + "}");
            cua.ok("key_up", "{key: 'shift'}");
            cua.ok("scroll", "{x: 0, y: 1}");
            cua.ok("scroll", "{x: " + x + ", y: " + y + ", scroll_x: 1, scroll_y: 2}");

            assertThat(probe.awaitEvents("scroll", 4))
                    .extracting(ProbeWindow.Event::name)
                    .containsExactly("up", "down", "down", "right");
            assertThat(probe.events("press"))
                    .extracting(ProbeWindow.Event::chord)
                    .containsExactly("shift+left");
            probe.awaitText("née 你");
            assertThat(cua.ok("get_cursor_position", "{}").at("/position/x").asInt())
                    .isEqualTo(x);
        }
    }

    @Test
    void whatACuaClientHoldsIsReleasedWhenItGoes() throws Exception {
        try (var cua = CuaClient.admitted(executor.url())) {
            cua.ok("key_down", "{key: 'ctrl'}");
            cua.ok("mouse_down", "{x: " + x + ", y: " + y + "}");
            probe.awaitEvents("press", 1);
            assertThat(probe.events("release")).isEmpty();
            assertThat(probe.events("keyup")).isEmpty();
        }
        probe.awaitEvents("release", 1);
        assertThat(probe.awaitEvents("keyup", 1).getFirst().name()).isEqualTo("Control_L");
    }

    @Test
    void theEmergencyStopReleasesWhatACuaClientHolds() throws Exception {
        var owner = new SharedRuntimeUser(far, display.environment());
        try (var cua = CuaClient.admitted(executor.url())) {
            cua.ok("key_down", "{key: 'shift'}");
            owner.run("pause");
            assertThat(probe.awaitEvents("keyup", 1).getFirst().name()).isEqualTo("Shift_L");
        } finally {
            owner.run("resume");
        }
    }

    @Test
    void itOffersNoShellOrFilesAndSurvivesBadCommands() throws Exception {
        Path mark = far.root().resolve("mark");
        try (var cua = CuaClient.admitted(executor.url())) {
            for (String command : List.of("run_command", "write_text", "read_text", "launch", "open")) {
                assertThat(cua.ask(command, "{command: 'touch " + mark + "', path: '" + mark + "', content: 'x'}")
                                .path("error")
                                .asString())
                        .contains("Unknown command");
            }
            assertThat(cua.raw("[[").path("code").asString()).isEqualTo("protocol_error");
            assertThat(cua.ask("left_click", "{x: 'left', y: 1}").path("error").asString())
                    .contains("x is missing or wrong");
            assertThat(cua.ask("hotkey", "{keys: ['ctrl', 'nokey']}")
                            .path("error")
                            .asString())
                    .contains("nokey");
            cua.ok("version", "{}");
        }
        agent.call("computer_launch", "{command: ['touch', %s]}", mark.toString())
                .failedWith("policy_denied");
        agent.call("computer_files", "{action: 'list'}").failedWith("not_supported");
        assertThat(mark).doesNotExist();
    }

    @Test
    void aCommandBeforeTheTokenEndsTheConnection() throws Exception {
        try (var cua = new CuaClient(executor.url())) {
            assertThat(cua.ask("screenshot", "{}").path("code").asString()).isEqualTo("permission_denied");
            assertThat(cua.closed.join()).isEqualTo(1008);
        }
    }
}
