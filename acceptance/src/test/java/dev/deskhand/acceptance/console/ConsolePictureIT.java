package dev.deskhand.acceptance.console;

import static dev.deskhand.acceptance.console.ConsoleFixture.button;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.ui.imaging.ImageCodec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shows the console beside an agent at work, and leaves pictures in app/target. One of them is docs/images/console.png. */
@Tag("heavy")
class ConsolePictureIT {
    @Test
    void thePageFollowsTheSystemsThemeAndFitsWideAndNarrowWindows() {
        try (var fixture = new ConsoleFixture(false)) {
            Page page = fixture.signedIn(
                    new Browser.NewPageOptions().setViewportSize(1360, 760).setLocale("en-GB"));
            picture(page, "empty");
            button(page, "Show this computer").click();
            page.locator(".session.native[aria-current=true]").waitFor();
            work(fixture.sharedAgent());
            page.locator(".session.sandbox").click();
            page.locator(".viewport-frame[data-live]").waitFor();
            page.locator("#window-title:has-text('Mousepad')").waitFor();
            page.locator(".thumbnail canvas[data-painted]").waitFor();
            assertThat(brightness(picture(page, "light"))).isGreaterThan(200);

            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            button(page, "Take over").click();
            button(page, "Hand back").waitFor();
            button(page, "Pause agents").click();
            button(page, "Resume").waitFor();
            assertThat(brightness(picture(page, "dark"))).isLessThan(50);
            button(page, "Settings").click();
            page.locator("#settings[open]").waitFor();
            picture(page, "settings");
            page.keyboard().press("Escape");

            page.setViewportSize(420, 900);
            picture(page, "narrow");
            assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
        }
    }

    private static void work(ToolClient agent) {
        agent.ok("computer_start", "{image: 'desktop', width: 800, height: 560, network: false, timeout_ms: 120000}");
        long window = agent.ok("computer_launch", "{app: 'mousepad', timeout_ms: 120000}")
                .number("window_id");
        agent.ok("computer_window", "{window_id: %s, action: 'move', x: 80, y: 55}", window);
        agent.ok("computer_type", "{text: %s, window_id: %s}", """
            Release checklist

            [x] Run the tests
            [x] Write the notes
            [ ] Tag the release
            [ ] Tell the translators: Grüße, 你好, привет
            """, window);
        agent.ok("computer_screenshot", "{}");
        agent.ok("computer_click", "{x: 373, y: 68, observe: 'changes'}");
    }

    private static byte[] picture(Page page, String name) {
        page.mouse().move(0, 0);
        patiently().until(() -> page.locator(".viewport-ring").count() == 0);
        return page.screenshot(new Page.ScreenshotOptions()
                .setPath(SourceTree.root().resolve("acceptance/target/console-" + name + ".png")));
    }

    /** Of the top bar. */
    private static int brightness(byte[] png) {
        return ImageCodec.decode(png).rgb(600, 4) & 0xFF;
    }
}
