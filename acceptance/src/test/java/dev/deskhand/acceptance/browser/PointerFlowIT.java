package dev.deskhand.acceptance.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pixels and words that were recorded on a page are found again when the page is laid out otherwise. */
class PointerFlowIT {
    private static final String PAGE = """
            <body style="margin:%dpx"><canvas id=chart width=300 height=200 style="display:block"></canvas>
            <p>The ferry leaves at nine, unless it is foggy.</p><p id=log></p><script>
            chart.onpointerdown = chart.onpointerup = chart.onwheel = e => log.append(`${e.type} ${e.offsetX},${e.offsetY}|`);
            ondblclick = onkeydown = () => log.append(getSelection().toString().trim() + "|")</script>""";

    @AutoClose
    private static final ScratchUser USER = new ScratchUser();

    @AutoClose
    private final AssembledProduct product = new AssembledProduct();

    @Test
    void aReplayReachesTheSamePointsOfTheCanvasAndTheSameWords() throws IOException {
        ToolClient agent = ToolClient.of(product.toolbox().connect(USER.caller("a")));
        Path page = Files.writeString(USER.workspace().resolve("chart.html"), PAGE.formatted(10));
        agent.ok("flow_record", "{action: 'start'}");
        agent.ok("browse_open", "{url: %s}", page.toUri().toString());
        agent.ok("browse_click", "{x: 40, y: 50, hold_ms: 20}");
        agent.ok("browse_scroll", "{x: 50, y: 60, delta_y: 40}");
        agent.ok("browse_drag", "{x: 110, y: 110, path: [{x: 150, y: 30}, {x: 210, y: 90}]}");
        agent.ok("browse_click", "{target: 'ferry', click_count: 2}");
        agent.ok("browse_click", "{select_text: 'it is foggy'}");
        agent.ok("browse_press", "{key: 'x'}");
        agent.ok(
                "browse_wait",
                "{text: 'pointerdown 30,40|pointerup 30,40|wheel 40,50|pointerdown 100,100|pointerup 200,80|ferry|it is foggy|'}");
        String flow = agent.ok("flow_record", "{action: 'save'}").string("path");
        agent.ok("browse_close", "{}");

        Files.writeString(page, PAGE.formatted(130));
        ScratchUser.Ran replay = USER.deskhand(USER.environment(), "replay", flow, "--timeout-ms", "30000");

        assertThat(Files.readString(Path.of(flow))).contains("browse_wait", "it is foggy|");
        assertThat(replay.code()).as("%s", replay).isZero();
    }
}
