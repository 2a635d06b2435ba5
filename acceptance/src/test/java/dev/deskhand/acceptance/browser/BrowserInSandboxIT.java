package dev.deskhand.acceptance.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BrowserInSandboxIT {
    private static final String PAGE = "data:text/html,<title>Lent</title>"
            + "<body style='background:lime;height:100vh' onclick='window.hit=event.isTrusted'>";

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void theDesktopToolsSeeAndClickABrowserThatShowsInASandbox() {
        try (var product = new AssembledProduct()) {
            ToolClient agent = ToolClient.of(product.toolbox().connect(scratch.caller("agent")));
            String session = agent.ok("computer_start", "{image: 'desktop', network: false}")
                    .string("session_id");
            String steps =
                    "{steps: [{tool: 'browse_open', args: {url: %s, session_id: %s}}, {tool: 'computer_windows'}]}";
            agent.ok("batch", steps, PAGE, session);
            patiently().untilAsserted(() -> {
                assertThat(agent.ok("computer_windows", "{}").text()).contains("Lent");
                assertThat(agent.ok("computer_screenshot", "{}").picture().getRGB(400, 400))
                        .isEqualTo(0xFF00FF00);
            });
            agent.ok("computer_click", "{x: 400, y: 400}");
            patiently()
                    .untilAsserted(() -> assertThat(agent.ok("browse_eval", "{expression: 'window.hit'}")
                                    .text())
                            .endsWith("true"));
        }
    }
}
