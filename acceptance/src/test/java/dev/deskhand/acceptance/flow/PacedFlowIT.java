package dev.deskhand.acceptance.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Waits, long presses and paths keep their meaning in a flow. */
class PacedFlowIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @AutoClose
    private final AssembledProduct product = new AssembledProduct();

    @Test
    void aWaitARepeatedKeyAndADragsPathAreReplayedInAWindowThatHasMoved() {
        TestDisplay display = TestDisplay.start(scratch);
        ToolClient agent = ToolClient.of(product.toolbox().connect(display.caller("agent")));
        ProbeWindow probe = ProbeWindow.titled("Sketch").start(display);
        String move = "{window_id: %s, action: 'move', x: %s, y: 100}";
        agent.ok("computer_window", move, probe.windowId(), 100);

        agent.ok("flow_record", "{action: 'start', path: 'sketch.yaml'}");
        agent.ok("computer_wait", "{window: 'Sketch', timeout_ms: 60000}");
        agent.ok("computer_key", "{keys: 'f7', repeat: 3, window_id: %s, timeout_ms: 60000}", probe.windowId());
        agent.ok("computer_wait", "{idle: true, window_id: %s, timeout_ms: 60000}", probe.windowId());
        agent.ok(
                "computer_drag",
                "{path: [{x: 120, y: 120}, {x: 220, y: 120}, {x: 220, y: 200}], duration_ms: 100, timeout_ms: 60000}");
        agent.ok("flow_record", "{action: 'save'}");
        probe.awaitEvents("release", 1);
        agent.ok("computer_window", move, probe.windowId(), 500);
        probe.forget();

        ScratchUser.Ran ran = scratch.deskhand(display.environment(), "replay", "sketch.yaml");

        assertThat(ran.code()).as("%s", ran).isZero();
        assertThat(scratch.workspace().resolve("sketch.yaml"))
                .content()
                .contains("computer_wait")
                .doesNotContain("window_id");
        assertThat(probe.awaitEvents("release", 1).getFirst().screenX()).isEqualTo(620);
        assertThat(probe.events("motion")).anyMatch(motion -> motion.screenX() == 620 && motion.screenY() == 120);
        assertThat(probe.events("key")).hasSize(3);
    }
}
