package dev.deskhand.acceptance.desktop;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.ui.geometry.Point;
import java.awt.image.BufferedImage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** A real desktop and the built product serving it over MCP, shared by the tests of one class. */
final class Stage implements AutoCloseable {
    final ScratchUser scratch = new ScratchUser();
    final TestDisplay display;
    final McpProcess deskhand;

    Stage(int width, int height) {
        display = TestDisplay.start(scratch, width, height);
        deskhand = McpProcess.deskhand(scratch, display.environment());
    }

    /** The middle of the pixels of a colour, read off a screenshot as a model would. */
    static Point find(ToolReply screenshot, int rgb) {
        BufferedImage image = screenshot.picture();
        int width = image.getWidth();
        int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        int[] found = IntStream.range(0, pixels.length)
                .filter(i -> (pixels[i] & 0xFFFFFF) == rgb)
                .toArray();
        assertThat(found).as("pixels of colour %06X", rgb).isNotEmpty();
        int first = found[0];
        int last = found[found.length - 1];
        return new Point((first % width + last % width) / 2, (first / width + last / width) / 2);
    }

    /** Takes a screenshot once the colour shows in it. */
    ToolReply shotShowing(int rgb, String arguments, Object... values) {
        var shot = new AtomicReference<ToolReply>();
        patiently().untilAsserted(() -> {
            shot.set(deskhand.ok("computer_screenshot", arguments, values));
            find(shot.get(), rgb);
        });
        return shot.get();
    }

    /** Clicks a colour by its pixels in the screenshot. */
    ToolReply click(ToolReply screenshot, int rgb) {
        Point pixel = find(screenshot, rgb);
        return deskhand.call(
                "computer_click",
                "{x: %s, y: %s, screenshot_id: %s}",
                pixel.x(),
                pixel.y(),
                screenshot.string("screenshot_id"));
    }

    /** Asserts that no press has reached the probe, by sending one that must be the first to arrive. */
    void assertNoPressReached(ProbeWindow probe) {
        ToolReply shot = deskhand.ok("computer_focus", "{window_id: %s}", probe.windowId());
        shot = deskhand.ok("computer_screenshot", "{window_id: %s}", shot.number("window_id"));
        deskhand.ok(
                "computer_click", "{x: 3, y: 3, button: 'middle', screenshot_id: %s}", shot.string("screenshot_id"));
        assertThat(probe.awaitEvents("press", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("middle");
    }

    @Override
    public void close() {
        deskhand.close();
        display.close();
        scratch.close();
    }
}
