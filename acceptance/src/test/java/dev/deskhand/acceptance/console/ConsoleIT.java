package dev.deskhand.acceptance.console;

import static dev.deskhand.acceptance.console.ConsoleFixture.button;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.MouseButton;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.SourceTree;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A person at the console, in headless Chromium, beside an agent on a real X display. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleIT {
    private static final String HOSTILE = "<img src=x onerror=\"window.hacked=1\"><b>bold</b> &amp; '</p>";

    private final ConsoleFixture fixture = new ConsoleFixture(false);
    private final ProbeWindow probe = ProbeWindow.titled(HOSTILE)
            .at(200, 150)
            .size(600, 400)
            .target("red", 50, 60, 16, 0xFF0000)
            .target("blue", 400, 200, 16, 0x0000FF)
            .start(fixture.display);
    private final McpProcess agent = fixture.sharedAgent();
    private final Page page = fixture.signedIn(new Browser.NewPageOptions().setViewportSize(1300, 760));

    @BeforeEach
    void beginQuietly() {
        agent.ok("computer_windows", "{}");
        page.locator(".viewport-frame[data-live]").waitFor();
        fixture.ageTheTrace();
        probe.forget();
    }

    @AfterAll
    void close() {
        fixture.close();
    }

    @Test
    void theViewportFollowsTheDesktop() {
        try (ProbeWindow green = ProbeWindow.titled("Green")
                .at(900, 500)
                .size(200, 200)
                .background(0x00FF00)
                .start(fixture.display)) {
            int x = green.drawn().screenX() + 50;
            int y = green.drawn().screenY() + 50;
            patiently().until(() -> colourAt(x, y), "0,255,0"::equals);
        }
    }

    @Test
    void clicksDragsAndTheWheelReachTheProgram() {
        pointAt(58, 68);
        page.keyboard().down("Control");
        page.mouse().down(new Mouse.DownOptions().setButton(MouseButton.RIGHT));
        page.mouse().up(new Mouse.UpOptions().setButton(MouseButton.RIGHT));
        page.keyboard().up("Control");
        ProbeWindow.Event press = probe.awaitEvents("press", 1).getFirst();
        assertThat(List.of(press.chord(), press.target())).containsExactly("ctrl+right", "red");

        page.mouse().down();
        pointAt(408, 208);
        page.mouse().up();
        assertThat(probe.awaitEvents("release", 2))
                .extracting(ProbeWindow.Event::target)
                .containsExactly("red", "blue");

        page.mouse().wheel(0, 200);
        assertThat(probe.awaitEvents("scroll", 2))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("down", "down");
    }

    @Test
    void theKeyboardAloneEntersTheViewportTypesAndLeaves() {
        fixture.display.run("xdotool", "windowactivate", "--sync", Long.toString(probe.windowId()));
        button(page, "Take over").focus();
        page.keyboard().press("Tab");
        page.keyboard().press("Enter");
        page.keyboard().press("Control+a");
        page.keyboard().type("Hi, théré 你好!x");
        page.keyboard().press("Backspace");
        probe.awaitText("Hi, théré 你好!");
        page.keyboard().press("Shift+Escape");
        page.keyboard().press("Shift+Tab");
        assertThat(page.evaluate("document.activeElement.id")).isEqualTo("take-over");
    }

    @Test
    void hostileTitlesAndArgumentsStayText() {
        agent.ok("computer_focus", "{window_id: %s}", probe.windowId());
        agent.call("computer_launch", "{app: %s}", HOSTILE);
        patiently().until(page.locator("#window-title")::textContent, HOSTILE::equals);
        patiently().until(page.locator("#calls")::textContent, text -> text.contains("app " + HOSTILE));
        assertThat(page.locator("main b, aside b, img[src=x]").count()).isZero();
        assertThat(page.evaluate("window.hacked")).isNull();
    }

    @Test
    void thePagesPolicyForbidsMarkupFromStringsAndOtherScripts() {
        assertThat(page.evaluate("() => { try { document.body.innerHTML += '<b>'; } catch (e) { return e.name; } }"))
                .isEqualTo("TypeError");
        assertThat(page.request().get(fixture.url).headers().get("content-security-policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void theTimelineShowsCallsAndPicturesButNothingThatWasTyped() {
        agent.ok(
                "batch",
                "{steps: [{tool: 'computer_type', args: {text: 'hunter2', window_id: %s, observe: 'changes'}},"
                        + " {tool: 'computer_screenshot'}]}",
                probe.windowId());
        agent.call("computer_click", "{x: 9999, y: 1}").failedWith("invalid_arguments");
        page.locator(".call.failed:has-text('is on no monitor')").waitFor();
        page.locator(".thumbnail canvas[data-painted]").first().waitFor();
        assertThat(page.content()).contains("7 characters").doesNotContain("hunter2");
    }

    @Test
    void takingOverKeepsEveryProcessOffTheDesktopAndTheAgentIsToldAfterwards() {
        try (McpProcess other = McpProcess.deskhand(fixture.scratch, fixture.environment)) {
            other.ok("computer_windows", "{}");
            button(page, "Take over").click();
            button(page, "Hand back").waitFor();
            other.call("computer_click", "{x: 400, y: 400, timeout_ms: 3000}").failedWith("taken_over");
            assertThat(agent.ok("computer_screenshot", "{}").text()).contains("A person has taken over");
            var waiting = agent.begin("computer_click", "{x: 400, y: 400, timeout_ms: 100000}");
            page.locator(".call.running").waitFor();
            pointAt(58, 68);
            page.mouse().down();
            page.mouse().up();
            probe.awaitEvents("press", 1);
            assertThat(waiting).isNotDone();

            button(page, "Hand back").click();
            assertThat(waiting.join().failedWith("taken_over").text()).contains("the screen may have changed");
            other.call("computer_click", "{x: 400, y: 400}").failedWith("taken_over");
            assertThat(other.ok("computer_screenshot", "{}").text()).contains("handed it back");
            other.ok("computer_click", "{x: 400, y: 400, button: 'middle'}");
            assertThat(probe.awaitEvents("press", 2))
                    .extracting(ProbeWindow.Event::name)
                    .containsExactly("left", "middle");
        }
    }

    @Test
    void theButtonPausesAndResumesAndThePageShowsAPauseFromElsewhere() {
        button(page, "Pause agents").click();
        button(page, "Resume").waitFor();
        agent.call("computer_click", "{x: 400, y: 400}").failedWith("paused");
        button(page, "Resume").click();
        page.locator("#status[data-state=live]").waitFor();
        agent.ok("computer_click", "{x: 400, y: 400}");

        new PauseSwitch(fixture.homes).engage();
        page.locator("#status[data-state=paused]").waitFor();
        new PauseSwitch(fixture.homes).lift();
        page.locator("#status[data-state=live]").waitFor();
    }

    @Test
    void settingsAreCheckedSavedWithTheirCommentsAndUsedAtOnce() {
        Path file = fixture.scratch.configure("# Mine\ncomputer:\n  max_screenshot_dimension: 1280 # enough\n");
        button(page, "Settings").click();
        page.locator("[name=max_screenshot_dimension]").fill("640");
        page.locator("[name=screencast_fps]").fill("0");
        button(page, "Save").click();
        page.locator("[name=screencast_fps][aria-invalid=true]").waitFor();
        assertThat(page.locator("#settings-problem").textContent()).contains("1..120");
        assertThat(file).content().contains("1280");

        page.locator("[name=screencast_fps]").fill("20");
        button(page, "Save").click();
        page.locator("#toast:has-text('Settings saved')").waitFor();
        assertThat(file)
                .hasContent("# Mine\ncomputer:\n  max_screenshot_dimension: 640 # enough\n  screencast_fps: 20\n");
        page.locator(".viewport canvas[width='640']").waitFor();
        patiently().until(() -> agent.ok("computer_screenshot", "{}").picture().getWidth() == 640);
        fixture.scratch.configure("");
    }

    @Test
    void aSandboxIsStartedWatchedAndDiscarded() {
        button(page, "New sandbox").click();
        page.locator(".session.sandbox[aria-current=true]").waitFor();
        page.locator(".viewport-frame[data-live]").waitFor();
        button(page, "Stop").click();
        button(page, "Discard").click();
        patiently().until(() -> page.locator(".session.sandbox").count() == 0);
    }

    @Test
    void aUsedLinkOpensNothingAndTheTokenIsTakenUnseen() {
        String link = fixture.scratch
                .run(fixture.environment, SourceTree.launcher().toString(), "console", "--print")
                .strip();
        assertThat(link).startsWith(fixture.url).doesNotContain(ConsoleFixture.TOKEN);
        try (Page first = fixture.tab(new Browser.NewPageOptions());
                Page second = fixture.tab(new Browser.NewPageOptions())) {
            first.navigate(link);
            first.locator(".session").waitFor();
            assertThat(first.url()).isEqualTo(fixture.url + "/");
            first.reload();
            first.locator(".session").waitFor();
            assertThat(first.evaluate("""
                async () => (await fetch('v1/tools/computer_windows', {method: 'POST',
                    headers: {Authorization: 'Bearer ' + sessionStorage.getItem('deskhand-console-key')}})).status
                """))
                    .as("the page's key on another route")
                    .isEqualTo(401);

            second.navigate(link);
            second.locator("#sign-in-problem:has-text('used already')").waitFor();
            assertThat(second.evaluate("""
                () => new Promise(done => {
                    const socket = new WebSocket(`ws://${location.host}/console/socket?token=guess`);
                    socket.onopen = socket.onerror = event => done(event.type);
                })
                """)).isEqualTo("error");
            second.locator("input#token[type=password]").fill(ConsoleFixture.TOKEN);
            button(second, "Sign in").click();
            second.locator(".session").waitFor();
        }
    }

    /** Moves the browser's pointer to where the viewport shows a point of the probe's canvas. */
    private void pointAt(int x, int y) {
        BoundingBox box = page.locator(".viewport canvas").boundingBox();
        page.mouse()
                .move(
                        box.x + box.width * (probe.drawn().screenX() + x) / 1280,
                        box.y + box.height * (probe.drawn().screenY() + y) / 800);
    }

    /** Each channel is rounded to none or full, since frames are JPEG. */
    private Object colourAt(int x, int y) {
        return page.locator(".viewport canvas").evaluate("""
            (canvas, [x, y]) => [...canvas.getContext('2d')
                .getImageData(x * canvas.width / 1280, y * canvas.height / 800, 1, 1).data.slice(0, 3)]
                .map(value => value < 128 ? 0 : 255).join()
            """, List.of(x, y));
    }
}
