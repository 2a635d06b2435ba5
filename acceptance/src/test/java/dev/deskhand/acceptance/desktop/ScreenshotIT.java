package dev.deskhand.acceptance.desktop;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenshotIT {
    private static final int RED = 0xFF0000;

    @AutoClose
    private static final Stage STAGE = new Stage(3840, 2160);

    private final ToolClient deskhand = STAGE.deskhand;

    private static ProbeWindow.Options withTarget(String title) {
        return ProbeWindow.titled(title).at(3001, 1502).target("dot", 203, 101, 10, RED);
    }

    @Test
    void aTenPixelTargetReadOffAShrunkenScreenIsHit() {
        try (ProbeWindow probe = withTarget("Far").start(STAGE.display)) {
            ToolReply shot = STAGE.shotShowing(RED, "{}");
            assertThat(shot.picture().getWidth()).isEqualTo(1280);
            assertThat(shot.metadata().path("pixel_scale").asDouble()).isEqualTo(1 / 3.0);
            assertThat(shot.text())
                    .startsWith("[image: image/png, ")
                    .endsWith("Screenshot ID: " + shot.string("screenshot_id") + ".");
            assertThat(Path.of(shot.string("path")))
                    .startsWith(STAGE.scratch.workspace())
                    .hasBinaryContent(shot.images().getFirst().data());

            assertThat(STAGE.click(shot, RED).succeeded().text()).hasLineCount(1);
            assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("dot");
            assertThat(deskhand.ok("computer_move", "{x: 5, y: 5}").text())
                    .contains("pass screenshot_id " + shot.string("screenshot_id"));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWindowsImageAndAClickMadeFromItShareOneOrigin(boolean ownDecorations) {
        var options = withTarget("Framed");
        try (ProbeWindow probe = (ownDecorations ? options.ownDecorations() : options).start(STAGE.display)) {
            ToolReply shot = STAGE.shotShowing(RED, "{window_id: %s}", probe.windowId());
            assertThat(STAGE.click(shot, RED).succeeded().number("window_id")).isEqualTo(probe.windowId());
            ProbeWindow.Event press = probe.awaitEvents("press", 1).getFirst();
            assertThat(List.of(press.x(), press.y())).containsExactly(207, 105);
        }
    }

    @Test
    void aRegionZoomsInAndCanBeClickedFrom() {
        try (ProbeWindow probe = withTarget("Zoom").start(STAGE.display)) {
            ToolReply shot = STAGE.shotShowing(RED, "{region: {x: 3100, y: 1550, w: 300, h: 200}}");
            assertThat(shot.metadata().path("origin")).isEqualTo(TestArguments.of("{x: 3100, y: 1550}"));
            deskhand.call(
                            "computer_click",
                            "{x: 1, y: 1, screenshot_id: %s, window_id: %s}",
                            shot.string("screenshot_id"),
                            probe.windowId())
                    .failedWith("invalid_arguments");
            STAGE.click(shot, RED).succeeded();
            assertThat(probe.awaitEvents("press", 1))
                    .extracting(ProbeWindow.Event::target)
                    .containsExactly("dot");
        }
    }

    @Test
    void aScreenshotOfAWindowThatHasMovedSinceIsRefused() {
        try (ProbeWindow probe = withTarget("Mover").start(STAGE.display)) {
            ToolReply shot = STAGE.shotShowing(RED, "{window_id: %s}", probe.windowId());
            deskhand.ok("computer_window", "{window_id: %s, action: 'move', x: 3010, y: 1530}", probe.windowId());
            assertThat(STAGE.click(shot, RED).failedWith("stale_screenshot").text())
                    .contains("moved");
            STAGE.assertNoPressReached(probe);
        }
    }

    @Test
    void aMinimisedWindowIsNamedAsSuchAndABlackScreenAsBlank() {
        try (ProbeWindow probe = withTarget("Hidden").start(STAGE.display)) {
            deskhand.ok("computer_window", "{window_id: %s, action: 'minimize'}", probe.windowId());
            assertThat(deskhand.call("computer_screenshot", "{window_id: %s}", probe.windowId())
                            .failedWith("window_not_visible")
                            .text())
                    .contains("minimised");
            patiently()
                    .untilAsserted(() -> assertThat(
                                    deskhand.ok("computer_screenshot", "{}").text())
                            .contains("blank"));
        }
    }

    @Test
    void aScreenOfNoiseStaysWithinWhatHostsPassOn() {
        String paint = """
                imports.gi.versions.Gtk = "3.0";
                const { GdkPixbuf, GLib, Gtk } = imports.gi;
                Gtk.init(null);
                const noise = new Uint8Array(3840 * 2160 * 3);
                for (let i = 0; i < noise.length; i++) noise[i] = Math.random() * 256;
                const picture = GdkPixbuf.Pixbuf.new_from_bytes(new GLib.Bytes(noise), 0, false, 8, 3840, 2160, 3840 * 3);
                new Gtk.Window({ child: Gtk.Image.new_from_pixbuf(picture), decorated: false }).show_all();
                Gtk.main();
                """;
        try (var _ = STAGE.display.start("gjs", "-c", paint)) {
            ToolReply usual = await().atMost(Duration.ofSeconds(90))
                    .until(() -> deskhand.ok("computer_screenshot", "{}"), shot -> shot.number("bytes") > 2_000_000);
            assertThat(usual.images().getFirst().data()).startsWith(0x89, 'P').hasSizeLessThan(3_500_000);

            ToolReply large = deskhand.ok("computer_screenshot", "{max_dimension: 2000}");
            assertThat(large.images().getFirst().mime()).isEqualTo("image/jpeg");
            assertThat(large.images().getFirst().data()).startsWith(0xFF, 0xD8).hasSizeLessThan(3_500_000);
            assertThat(large.picture().getWidth()).isEqualTo(2000);
        }
    }

    @Test
    void aScreenshotIsSavedWhereAskedButOnlyInsideTheWorkspace() {
        ToolReply shot = deskhand.ok("computer_screenshot", "{path: 'shots/é 1.jpg', max_dimension: 100}");
        assertThat(shot.images().getFirst().mime()).isEqualTo("image/jpeg");
        assertThat(STAGE.scratch.run(STAGE.scratch.environment(), "ls", "shots"))
                .isEqualTo("é 1.jpg\n");
        deskhand.call("computer_screenshot", "{path: '../out.png'}").failedWith("invalid_arguments");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{display: 0, window_id: 5}",
                "{display: 7}",
                "{region: {x: 3800, y: 0, w: 100, h: 100}}",
                "{region: {x: 0, y: 0, w: 0, h: 1}}"
            })
    void anImpossibleTargetIsRefused(String arguments) {
        deskhand.call("computer_screenshot", arguments).failedWith("invalid_arguments");
    }
}
