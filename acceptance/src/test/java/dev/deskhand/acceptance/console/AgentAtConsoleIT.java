package dev.deskhand.acceptance.console;

import static dev.deskhand.acceptance.console.ConsoleFixture.button;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.deskhand.desktop.control.LastAgentInput;
import dev.deskhand.desktop.control.TakeOverClaim;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.ui.geometry.Point;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The console in a Chromium window on the very desktop that an agent drives, from a process of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AgentAtConsoleIT {
    private final ConsoleFixture fixture = new ConsoleFixture(true);
    private final McpProcess agent = McpProcess.deskhand(fixture.scratch, fixture.display.environment());
    private final Page page = fixture.signedIn(new Browser.NewPageOptions().setViewportSize(null));

    @BeforeAll
    void showTheDesktop() {
        button(page, "Show this computer").click();
        page.locator(".viewport-frame[data-live]").waitFor();
    }

    @BeforeEach
    void look() {
        patiently().until(() -> !TakeOverClaim.onRealDesktops(fixture.homes).inForce());
        agent.ok("computer_windows", "{}");
    }

    @AfterAll
    void close() {
        fixture.close();
    }

    @Test
    void itsClickOnTakeOverDoesNothingAndItCannotAnswerTheQuestion() {
        agentClicks(button(page, "Take over"));
        page.locator("#challenge[open]").waitFor();
        String code = page.locator("#challenge-code").textContent();
        agent.call("computer_type", "{text: %s, timeout_ms: 500}", code).failedWith("taken_over");

        // Not even once its hold has run out, with the right number read off the screen.
        TakeOverClaim.onRealDesktops(fixture.homes).end();
        agent.ok("computer_screenshot", "{}");
        agent.ok("computer_type", "{text: %s}", code);
        page.locator("#toast:has-text('An agent used the keyboard or mouse meanwhile')")
                .waitFor();
        assertThat(button(page, "Take over").isVisible()).isTrue();
        assertThat(agent.ok("computer_screenshot", "{}").text()).doesNotContain("taken over");
    }

    @Test
    void itsKeysDoNotSaveSettings() {
        agentClicks(button(page, "Settings"));
        agentClicks(page.locator("[name=max_sessions]"));
        var _ = agent.call("computer_type", "{text: %s}", "99\n");
        page.locator("#challenge[open]:has-text('change max_sessions')").waitFor();
        page.locator("#challenge-cancel").click();
        page.locator("#settings-cancel").click();
        assertThat(fixture.homes.config().resolve("config.yaml")).doesNotExist();
    }

    @Test
    void itsAccessibilityActionStopsNoSession() {
        String stop = "button[name='Stop']";
        agent.ok("computer_find", "{selector: %s, timeout_ms: 60000}", stop);
        var _ = agent.call("computer_act", "{action: 'invoke', selector: %s}", stop);
        page.locator("#challenge[open]:has-text('stop This computer')").waitFor();
        page.locator("#challenge-cancel").click();
        assertThat(page.locator(".session").count()).isOne();
    }

    @Test
    void itsClickInTheViewportIsNotPassedOn() {
        try (ProbeWindow probe = ProbeWindow.titled("Beside the console")
                .size(60, 200)
                .at(1210, 100)
                .start(fixture.display)) {
            Locator canvas = page.locator(".viewport canvas");
            BoundingBox box = canvas.boundingBox();
            double x = 1240 * box.width / 1280;
            double agentsY = (probe.drawn().screenY() + 20) * box.height / 800;
            double personsY = (probe.drawn().screenY() + 100) * box.height / 800;
            Point centre = centreOf(canvas);
            agent.ok("computer_windows", "{}");
            var _ = agent.call(
                    "computer_click",
                    "{x: %s, y: %s}",
                    centre.x() + Math.round(x - box.width / 2),
                    centre.y() + Math.round(agentsY - box.height / 2));
            page.locator("#challenge[open]:has-text('use this desktop')").waitFor();

            // Input keeps its order, so once a person's click has arrived, the agent's never will.
            ConsoleFixture.answerChallenge(page);
            page.locator("#challenge:not([open])")
                    .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.ATTACHED));
            canvas.click(new Locator.ClickOptions().setPosition(x, personsY));
            assertThat(probe.awaitEvents("press", 1))
                    .singleElement()
                    .satisfies(press -> assertThat(press.y()).isBetween(90, 110));
        }
    }

    @Test
    void itCanPauseButOnlyAPersonResumes() {
        agentClicks(button(page, "Pause agents"));
        button(page, "Resume").waitFor();
        assertThat(agentClicks(button(page, "Resume")).string("code")).isEqualTo("paused");
        agent.call("computer_act", "{action: 'invoke', selector: %s}", "button[name='Resume']")
                .failedWith("paused");
        assertThat(fixture.paused()).isTrue();

        Point resume = centreOf(button(page, "Resume"));
        fixture.display.run("xdotool", "mousemove", "" + resume.x(), "" + resume.y(), "click", "1");
        page.locator("#challenge[open], #status[data-state=live]").waitFor();
        if (fixture.paused()) {
            fixture.display.run(
                    "xdotool", "type", page.locator("#challenge-code").textContent());
        }
        patiently().until(() -> !fixture.paused());
    }

    @Test
    void aPersonCanTakeOverWhileItIsBusy() {
        var dragging =
                agent.begin("computer_drag", "{from_x: 1270, from_y: 790, to_x: 1260, to_y: 780, duration_ms: 5000}");
        long before = System.currentTimeMillis();
        patiently().until(() -> new LastAgentInput(fixture.homes).lastInput() >= before);
        button(page, "Take over").click();
        ConsoleFixture.answerChallenge(page);
        button(page, "Hand back").waitFor();
        dragging.join();
        agent.call("computer_move", "{x: 5, y: 5, timeout_ms: 500}").failedWith("taken_over");

        // The picture holds the console, where a forwarded key would arrive again, without end.
        page.locator(".viewport canvas").press("Enter");
        page.keyboard().press("a");
        page.locator("#toast:has-text('the console itself')").waitFor();
        button(page, "Hand back").press("Enter");
        button(page, "Take over").waitFor();
    }

    @Test
    void nothingThatItCanReadHoldsASecret() {
        String key = (String) page.evaluate("sessionStorage.getItem('deskhand-console-key')");
        agent.ok("computer_find", "{selector: %s, timeout_ms: 60000}", "button[name='Pause agents']");
        String seen = agent.ok("computer_observe", "{include_offscreen: true}").text()
                + agent.ok("computer_windows", "{}").text();
        assertThat(seen).contains("Pause agents", fixture.url.substring("http://".length()));
        assertThat(seen).doesNotContain(ConsoleFixture.TOKEN, key, "ticket");
    }

    /** The reply may be a failure although the click landed, since the console then holds the agent. */
    private ToolReply agentClicks(Locator target) {
        Point centre = centreOf(target);
        return agent.call("computer_click", "{x: %s, y: %s}", centre.x(), centre.y());
    }

    private static Point centreOf(Locator target) {
        target.waitFor();
        var place = (List<?>) target.evaluate("""
            element => {
                const box = element.getBoundingClientRect();
                const border = (outerWidth - innerWidth) / 2;
                return [screenX + border + box.x + box.width / 2,
                    screenY + outerHeight - innerHeight - border + box.y + box.height / 2].map(Math.round);
            }
            """);
        return new Point((Integer) place.get(0), (Integer) place.get(1));
    }
}
