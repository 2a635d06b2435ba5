package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What our driver sends to a server that knows only cua's commands. */
class CuaDriverIT {
    private final ScratchUser scratch = new ScratchUser();
    private final AssembledProduct product = new AssembledProduct();
    private final FakeCuaServer server = new FakeCuaServer("key");
    private ToolClient agent;

    @BeforeEach
    void start() {
        scratch.configure("computer: {endpoint_tokens: {'%1$s': key}, endpoint_containers: {'%1$s': box}}"
                .formatted(server.url()));
        agent = ToolClient.of(product.toolbox().connect(scratch.caller("test")));
        agent.ok("computer_start", "{endpoint: %s, os: 'macos'}", server.url());
    }

    @AfterEach
    void stop() {
        product.close();
        server.close();
        scratch.close();
    }

    @Test
    void scrollingMovesThereAndThenGivesAmounts() {
        agent.ok("computer_scroll", "{x: 120, y: 80, direction: 'down', amount: 3}");
        agent.ok("computer_scroll", "{direction: 'left', amount: 2}");

        assertThat(server.received)
                .containsExactly("move_cursor {x=120, y=80}", "scroll_down {clicks=3}", "scroll {x=-2, y=0}");
    }

    @Test
    void keysGetThatServersNames() {
        agent.ok("computer_key", "{keys: ['Escape']}");
        agent.ok("computer_key", "{keys: ['Super', 'Control', 'PgDn']}");
        agent.ok("computer_type", "{text: %s}", "a\r\nb");
        agent.call("computer_key", "{keys: ['XF86Nothing']}").failedWith("invalid_arguments");

        assertThat(server.received)
                .containsExactly(
                        "hotkey {keys=[esc]}", "hotkey {keys=[cmd, ctrl, page_down]}", "type_text {text=a\nb}");
    }

    @Test
    void pointsOnADensePictureBecomeUnits() {
        ToolReply shot = agent.ok("computer_screenshot", "{region: {x: 90, y: 40, w: 50, h: 50}}");
        assertThat(shot.picture().getRGB(20, 20) & 0xFFFFFF).isEqualTo(0xFF0000);

        agent.ok("computer_click", "{x: 20, y: 20, screenshot_id: %s}", shot.string("screenshot_id"));

        assertThat(server.received).containsExactly("left_click {x=100, y=50}");
    }

    @Test
    void inputWhoseReplyIsLostIsNotSentAgainAndItsModifierIsReleased() {
        server.fatal = "left_click";

        agent.call("computer_click", "{x: 1, y: 2, modifiers: ['shift']}").failedWith("effect_unknown");
        agent.ok("computer_screenshot", "{}");

        assertThat(server.received)
                .containsExactly("key_down {key=shift}", "left_click {x=1, y=2}", "key_up {key=shift}");
    }

    @Test
    void aLinkThatIsLostPartWayIsNeverCalledNothing() {
        server.last = "move_cursor";

        agent.call("computer_drag", "{from_x: 1, from_y: 1, to_x: 99, to_y: 1, duration_ms: 5000}")
                .failedWith("effect_unknown");
        assertThat(agent.call("computer_click", "{x: 1, y: 2}")
                        .failedWith("remote_unreachable")
                        .text())
                .contains("nothing was sent");
    }

    @Test
    void anotherCallerInTheWorkspaceDoesNotGetTheRealDesktopInstead() {
        ToolClient.of(product.toolbox().connect(scratch.caller("other")))
                .call("computer_screenshot", "{}")
                .failedWith("no_such_session");
    }

    @Test
    void whatItLacksOrRefusesIsSaid() {
        agent.call("computer_windows", "{}").failedWith("not_supported");
        agent.call("computer_clipboard", "{}").failedWith("not_supported");
        assertThat(agent.call("computer_key", "{keys: ['f5']}")
                        .failedWith("remote_refused")
                        .text())
                .contains("Unknown key");
    }

    @Test
    void aServerThatWantsNoTokenWorksWithOneConfigured() {
        try (var open = new FakeCuaServer(null)) {
            scratch.configure("computer: {endpoint_tokens: {'%s': spare}}".formatted(open.url()));
            agent.ok("computer_start", "{endpoint: %s}", open.url());
            agent.ok("computer_click", "{x: 3, y: 4, button: 'right'}");

            assertThat(open.received).containsExactly("right_click {x=3, y=4}");
        }
    }
}
