package dev.deskhand.acceptance.console;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.deskhand.testkit.McpProcess;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BrowserPagesIT {
    private static final String MIDDLE_PIXEL = """
        canvas => [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data.slice(0, 3)]
            .map(value => value < 128 ? 0 : 255).join()
        """;

    @AutoClose
    private final ConsoleFixture fixture = new ConsoleFixture(false);

    @Test
    void theViewportFollowsAnAgentsHeadlessPage() {
        McpProcess agent = fixture.sharedAgent();
        agent.ok("browse_open", "{url: %s}", "data:text/html,<body style='background:lime'>");
        Page console = fixture.signedIn(new Browser.NewPageOptions());
        console.locator(".session.page").click();
        Callable<Object> colour = () -> console.locator(".viewport canvas").evaluate(MIDDLE_PIXEL);
        patiently().until(colour, "0,255,0"::equals);
        agent.ok("browse_eval", "{expression: %s}", "document.body.style.background = 'blue'");
        patiently().until(colour, "0,0,255"::equals);
        assertThat(console.locator("#take-over").isHidden()).isTrue();
    }
}
