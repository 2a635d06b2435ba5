package dev.deskhand.acceptance.tasks;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.testkit.ToolReply;
import java.awt.image.BufferedImage;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Calls keep in step with the program, and say so when it cannot take them. */
class PacingIT {
    @AutoClose
    private static final TaskSandbox SANDBOX = new TaskSandbox();

    @Test
    void aStepAndAScreenshotWaitForWorkThatTheProgramPutOff() {
        try (var program = SlowProgram.start(SANDBOX, "paced", "")) {
            ToolReply batch = SANDBOX.ok(
                    "batch",
                    "{steps: [%s, %s, %s, {tool: 'computer_screenshot', args: {window_id: %s}}]}",
                    program.pressing(SlowProgram.SLOW_WORK),
                    program.pressing(SlowProgram.QUICK_WORK),
                    program.pressing(SlowProgram.TURN_RED),
                    program.window());

            BufferedImage picture = batch.picture();
            assertThat(program.log()).isEqualTo("slow quick ");
            assertThat(picture.getRGB(200, 250) & 0xFFFFFF).isEqualTo(0xFF0000);
        }
    }

    @Test
    void textIsRefusedWhileAMenuGrabsTheKeyboardAndArrivesOnceThatIsClosed() {
        try (var editor = SlowProgram.start(SANDBOX, "editor", "");
                var other = SlowProgram.start(SANDBOX, "grabber", "")) {
            other.press(SlowProgram.OPEN_MENU);

            for (SlowProgram target : List.of(other, editor)) {
                ToolReply refused = SANDBOX.call("computer_type", "{text: 'x', window_id: %s}", target.window());
                assertThat(refused.failedWith("focus_refused").text())
                        .contains("Grabber", "has a menu open", "keyboard", "escape");
            }
            SANDBOX.ok("computer_key", "{keys: 'escape'}");
            SANDBOX.ok("computer_key", "{keys: 'alt+space', window_id: %s}", editor.window());
            assertThat(SANDBOX.call("computer_type", "{text: 'x', window_id: %s}", editor.window())
                            .failedWith("focus_refused")
                            .text())
                    .contains("the window manager", "has a menu open");
            SANDBOX.ok("computer_key", "{keys: 'escape'}");
            SANDBOX.ok("computer_type", "{text: 'y', window_id: %s}", editor.window());

            patiently().untilAsserted(() -> assertThat(editor.log()).isEqualTo("text=y "));
            assertThat(other.log()).isEqualTo("closed ");
        }
    }

    @Test
    void aFrozenProgramIsNamedStopsABatchAndCanBeEnded() {
        try (var healthy = SlowProgram.start(SANDBOX, "healthy", "");
                var frozen = SlowProgram.start(SANDBOX, "stuck", "")) {
            String name = "\"Stuck\" (window " + frozen.window() + ", pid "
                    + frozen.launched().number("pid") + ") is not responding";
            ToolReply batch = SANDBOX.call(
                    "batch",
                    "{steps: [%s, {tool: 'computer_type', args: {text: 'x', timeout_ms: 3000}}]}",
                    frozen.pressing(SlowProgram.FREEZE));
            patiently().until(() -> frozen.log().contains("frozen"));

            assertThat(batch.failedWith("timeout").text()).contains("step 2", name, "computer_window kill");
            assertThat(SANDBOX.call("computer_observe", "{window_id: %s, timeout_ms: 3000}", frozen.window())
                            .text())
                    .contains(name)
                    .doesNotContain("X server");
            assertThat(SANDBOX.ok("computer_windows", "{app: 'stuck'}").text()).contains("not responding");

            SANDBOX.ok("computer_window", "{window_id: %s, action: 'kill'}", frozen.window());
            patiently().until(() -> !ProcessLiveness.runs(frozen.launched().number("pid")));
            healthy.press(SlowProgram.QUICK_WORK);
            patiently().untilAsserted(() -> assertThat(healthy.log()).isEqualTo("quick "));
        }
    }
}
