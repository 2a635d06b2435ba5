package dev.deskhand.acceptance.console;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The stop, pressed from other processes than the plain {@code deskhand mcp} that it stops. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EmergencyStopIT {
    private static final String HOTKEY = "ctrl+alt+shift+p";

    private final ScratchUser scratch = new ScratchUser();
    private final TestDisplay display = TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY);
    private final ProbeWindow probe =
            ProbeWindow.titled("Target").at(100, 100).size(600, 400).start(display);
    private final McpProcess agent = McpProcess.deskhand(scratch, display.environment());
    private final PauseSwitch pause = new PauseSwitch(new UserFolders(display.environment()));

    @BeforeEach
    void resume() {
        // A hotkey that an earlier test pressed may still be on its way.
        patiently()
                .pollInterval(Duration.ofMillis(200))
                .until(() -> !pause.lift()
                        && agent.call("computer_focus", "{window_id: %s}", probe.windowId())
                                .ok());
        probe.forget();
    }

    @AfterAll
    void close() {
        display.close();
        scratch.close();
    }

    @Test
    void pauseRefusesEveryKindOfInputButNoReadUntilResume() {
        assertThat(deskhand("pause")).startsWith("Paused.");
        agent.call("computer_click", "{x: 300, y: 300}").failedWith("paused");
        agent.call("computer_key", "{keys: ['a']}").failedWith("paused");
        agent.call("computer_clipboard", "{text: 'a'}").failedWith("paused");
        agent.call("computer_window", "{window_id: %s, action: 'close'}", probe.windowId())
                .failedWith("paused");
        agent.call("batch", "{steps: [{tool: 'computer_click', args: {x: 300, y: 300}}]}")
                .failedWith("paused");
        agent.call("browse_press", "{key: 'a'}").failedWith("paused");
        agent.ok("browse_status", "{}");
        agent.ok("computer_screenshot", "{}");
        agent.ok("computer_clipboard", "{}");
        agent.ok("computer_click", "{x: 300, y: 300, dry_run: true}");

        assertThat(deskhand("resume")).startsWith("Resumed.");
        assertOnlyNewInputArrives(0);
    }

    @Test
    void aDragEndsAndLetsGoAndQueuedInputNeverRuns() {
        String drag = "{tool: 'computer_drag', args: {from_x: 200, from_y: 200, to_x: 600, to_y: 300,"
                + " duration_ms: 5000, modifiers: ['shift']}}";
        var dragging = agent.begin("batch", "{steps: [" + drag + "]}");
        var queued = agent.begin("computer_click", "{x: 300, y: 300, button: 'right'}");
        probe.awaitEvents("press", 1);
        pause.engage();
        dragging.join().failedWith("paused");
        queued.join().failedWith("paused");
        assertThat(probe.awaitEvents("release", 1).getFirst().screenX()).isLessThan(600);
        assertThat(probe.awaitEvents("keyup", 1).getFirst().name()).startsWith("Shift");
        pause.lift();
        assertOnlyNewInputArrives(1);
    }

    @Test
    void theHotkeyEndsALongTextAndNeverResumes() {
        int length = 500_000;
        var typing = agent.begin("computer_type", "{text: %s, timeout_ms: 120000}", "Ab\n".repeat(length / 3));
        probe.awaitEvents("key", 1);
        pressUntilPaused(HOTKEY);
        typing.join().failedWith("paused");

        display.run("xdotool", "key", HOTKEY);
        agent.call("computer_key", "{keys: ['a']}").failedWith("paused");
        patiently()
                .until(() -> !pause.lift()
                        && agent.call("computer_move", "{x: 9, y: 9}").ok());
        assertOnlyNewInputArrives(0);
        assertThat(probe.text().length()).isLessThan(length / 2);
    }

    @Test
    void anotherHotkeyTakesEffectLiveAndWorksWithCapsLockOnAndAMenuOpen() {
        scratch.configure("computer:\n  pause_hotkey: meta+f9\n");
        agent.ok("computer_click", "{x: 1000, y: 700, button: 'right'}");
        display.run("xdotool", "key", "Caps_Lock");
        pressUntilPaused("super+F9");
        display.run("xdotool", "key", "Caps_Lock", "Escape");
        scratch.configure("");
        pause.lift();
        pressUntilPaused(HOTKEY);
    }

    @Test
    void doctorTellsOfAPauseAndOfAHotkeyThatCannotBePressed() {
        pause.engage();
        assertThat(deskhand("doctor"))
                .containsPattern("limited +Emergency stop: paused")
                .containsPattern("ok +Emergency hotkey: ctrl\\+alt\\+shift\\+p");

        Path other = scratch.root().resolve("other");
        ScratchUser.write(other.resolve("config.yaml"), "computer:\n  pause_hotkey: ctrl+ж\n");
        Environment environment = display.environment().with("DESKHAND_CONFIG_DIR", other.toString());
        assertThat(scratch.deskhand(environment, "doctor").output())
                .containsPattern("limited +Emergency hotkey: ctrl\\+ж cannot be pressed");
    }

    private void pressUntilPaused(String keys) {
        patiently().until(() -> {
            display.run("xdotool", "key", keys);
            return pause.isOn();
        });
    }

    /** A fresh click arrives with no key held, and no other came before it. */
    private void assertOnlyNewInputArrives(int earlier) {
        agent.ok("computer_click", "{x: 300, y: 300, button: 'middle'}");
        assertThat(probe.awaitEvents("press", earlier + 1).stream().skip(earlier))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("middle");
    }

    private String deskhand(String command) {
        return scratch.deskhand(display.environment(), command).output();
    }
}
