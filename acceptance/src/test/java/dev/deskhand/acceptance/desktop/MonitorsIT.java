package dev.deskhand.acceptance.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MonitorsIT {
    @AutoClose
    private final Stage stage = new Stage(3200, 1200);

    private final ToolClient deskhand = stage.deskhand;

    @BeforeEach
    void plugInTwoMonitorsWithAGapAndThePrimaryOnTheRight() {
        stage.display.run("xrandr", "--setmonitor", "left", "1024/270x768/200+0+0", "screen");
        stage.display.run("xrandr", "--setmonitor", "*right", "1920/500x1080/280+1200+100", "none");
    }

    private long idOf(String name) {
        return deskhand.ok("computer_displays", "{}")
                .metadata()
                .path("displays")
                .valueStream()
                .filter(display -> display.path("name").asString().equals(name))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asLong();
    }

    @Test
    void aClickFromTheImageOfEitherMonitorHitsUntilTheLayoutChanges() {
        ProbeWindow left = ProbeWindow.titled("Left")
                .at(100, 100)
                .target("l", 50, 50, 10, 0xFF0000)
                .start(stage.display);
        ProbeWindow right = ProbeWindow.titled("Right")
                .at(2000, 500)
                .target("r", 50, 50, 10, 0x00FF00)
                .start(stage.display);

        ToolReply primary = stage.shotShowing(0x00FF00, "{}");
        assertThat(primary.metadata().path("screen_bounds"))
                .isEqualTo(TestArguments.of("{x: 1200, y: 100, w: 1920, h: 1080}"));
        stage.click(primary, 0x00FF00).succeeded();
        stage.click(stage.shotShowing(0xFF0000, "{display: %s}", idOf("left")), 0xFF0000)
                .succeeded();
        assertThat(right.awaitEvents("press", 1))
                .extracting(ProbeWindow.Event::target)
                .containsExactly("r");
        assertThat(left.awaitEvents("press", 1))
                .extracting(ProbeWindow.Event::target)
                .containsExactly("l");

        stage.display.run("xrandr", "--delmonitor", "left");
        assertThat(stage.click(primary, 0x00FF00).failedWith("stale_screenshot").text())
                .contains("monitors");
    }

    @Test
    void aPointInTheGapOrOutsideTheImageIsRefused() {
        String both = deskhand.ok("computer_screenshot", "{region: {x: 1000, y: 200, w: 400, h: 100}}")
                .string("screenshot_id");
        deskhand.ok("computer_move", "{x: 23, y: 0, screenshot_id: %s}", both);
        assertThat(deskhand.call("computer_click", "{x: 24, y: 0, screenshot_id: %s}", both)
                        .failedWith("invalid_arguments")
                        .text())
                .contains("on no monitor");
        assertThat(deskhand.call("computer_click", "{x: 400, y: 0, screenshot_id: %s}", both)
                        .failedWith("invalid_arguments")
                        .text())
                .contains("outside");
        deskhand.call("computer_drag", "{from_x: 5, from_y: 5, to_x: 1100, to_y: 5}")
                .failedWith("invalid_arguments");
        deskhand.call("computer_click", "{x: 1, y: 1, screenshot_id: 'made-up'}")
                .failedWith("stale_screenshot");
    }

    @Test
    void aSessionCanBePinnedToAnotherMonitor() {
        assertThat(deskhand.ok("computer_start", "{monitor: %s}", idOf("left"))
                        .metadata()
                        .path("screen"))
                .isEqualTo(TestArguments.of("{width: 1024, height: 768}"));
        assertThat(deskhand.ok("computer_screenshot", "{}").picture().getWidth())
                .isEqualTo(1024);
    }
}
