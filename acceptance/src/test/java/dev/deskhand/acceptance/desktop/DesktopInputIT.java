package dev.deskhand.acceptance.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DesktopInputIT {
    @AutoClose
    private static final Stage STAGE = new Stage(1280, 800);

    private final McpProcess deskhand = STAGE.deskhand;

    @AutoClose
    private final ProbeWindow probe =
            ProbeWindow.titled("Target").at(100, 100).size(600, 400).start(STAGE.display);

    @BeforeEach
    void focusTheProbe() {
        deskhand.ok("computer_focus", "{window_id: %s}", probe.windowId());
    }

    @Test
    void clicksAndTheWheelArriveWithTheirButtonsAndModifiers() {
        deskhand.ok("computer_click", "{x: '200', y: 200.4, button: 'right', modifiers: ['Control', 'shift']}");
        deskhand.ok("computer_click", "{x: 300, y: 250, clicks: 3}");
        deskhand.ok("computer_scroll", "{x: 310, y: 260, direction: 'left', amount: 2}");
        assertThat(probe.awaitEvents("scroll", 2))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("left", "left");
        assertThat(probe.events("press"))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("ctrl+shift+right", "left", "left", "left");
        assertThat(probe.events("press").getFirst().screenY()).isEqualTo(200);
        assertThat(probe.events("triple")).hasSize(1);
    }

    @Test
    void clicksThatOutrunTheWindowManagerAllArriveWhereTheyWereAimed() {
        List<Integer> aims =
                IntStream.range(0, 100).mapToObj(i -> 200 + i % 15 * 20).toList();
        aims.stream()
                .map(x -> deskhand.begin("computer_click", "{x: %s, y: 250, timeout_ms: 120000}", x))
                .toList()
                .forEach(click -> click.join().succeeded());
        assertThat(probe.awaitEvents("release", aims.size()))
                .extracting(ProbeWindow.Event::screenX)
                .isEqualTo(aims);
        assertThat(probe.events("press")).extracting(ProbeWindow.Event::screenX).isEqualTo(aims);
    }

    @Test
    void textIsExactUnderAnAsciiLocaleAndALatinCharset() {
        String text = "привет 你好 😀 日本語";
        try (var plain = McpProcess.deskhand(
                STAGE.scratch,
                STAGE.display
                        .environment()
                        .with("LANG", "C")
                        .with("JAVA_TOOL_OPTIONS", "-Dfile.encoding=ISO-8859-1"))) {
            plain.ok("computer_type", "{text: %s, window_id: %s}", text, probe.windowId());
        }
        probe.awaitText(text);
    }

    @Test
    void aDragMovesInStepsAndMovingToWhereThePointerIsReturnsItsPosition() {
        deskhand.ok("computer_drag", "{from_x: 150, from_y: 200, to_x: 550, to_y: 300, duration_ms: 200}");
        assertThat(probe.awaitEvents("release", 1).getFirst().screenX()).isEqualTo(550);
        assertThat(probe.events("motion")).hasSizeGreaterThan(3);
        assertThat(deskhand.ok("computer_move", "{x: 550, y: 300}").number("x")).isEqualTo(550);
    }

    @Test
    void pressesAreHeldAndRepeatedAndADragFollowsItsPath() {
        deskhand.ok("computer_key", "{keys: ['shift', 'x'], repeat: 3}");
        deskhand.ok("computer_click", "{x: 200, y: 200, hold_ms: 200}");
        deskhand.ok(
                "computer_drag", "{path: [{x: 150, y: 200}, {x: 400, y: 200}, {x: 400, y: 300}], duration_ms: 100}");
        deskhand.call("computer_key", "{keys: 'x', hold_ms: 20000}").failedWith("invalid_arguments");
        deskhand.call("computer_drag", "{path: [{x: 150, y: 200}]}").failedWith("invalid_arguments");

        assertThat(probe.awaitEvents("release", 2).getLast().screenY()).isEqualTo(300);
        assertThat(probe.events("release").getFirst().time()
                        - probe.events("press").getFirst().time())
                .isGreaterThanOrEqualTo(199);
        assertThat(probe.events("motion")).anyMatch(move -> move.screenX() == 400 && move.screenY() == 200);
        assertThat(probe.text()).isEqualTo("XXX");
    }

    @Test
    void aKeyThatIsHeldIsReleasedWhenTheCallIsCancelled() {
        var cancellation = new Cancellation();
        var holding = deskhand.submit(
                "computer_key", TestArguments.of("{keys: 'shift', hold_ms: 100000, timeout_ms: 120000}"), cancellation);
        probe.awaitEvents("key", 1);

        cancellation.cancel();

        holding.join().failedWith("cancelled");
        probe.awaitEvents("keyup", 1);
    }

    @Test
    void textArrivesExactlyAndIsNeverEchoed() {
        ToolReply dry = deskhand.ok("computer_type", "{text: 'hunter2', dry_run: true}");
        ToolReply typed = deskhand.ok("computer_type", "{text: %s}", "hunter3 [1, 2] 日本語\n");
        probe.awaitText("hunter3 [1, 2] 日本語\n");
        assertThat(typed.number("characters")).isEqualTo(19);
        assertThat(dry + " " + typed + deskhand.child().lastErrors(100)).doesNotContain("hunter");
    }

    @Test
    void aChordWithAnUnknownKeyPressesNothing() {
        assertThat(deskhand.call("computer_key", "{keys: ['ctrl+banana']}")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("page_down");
        deskhand.ok("computer_key", "{keys: 'Control+a'}");
        assertThat(probe.awaitEvents("key", 2))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("Control_L", "ctrl+a");
    }

    @Test
    void inputForACoveredWindowRaisesItAndTheOtherGetsNothing() {
        try (ProbeWindow cover =
                ProbeWindow.titled("Cover").at(80, 80).size(700, 500).start(STAGE.display)) {
            deskhand.ok("computer_focus", "{window_id: %s}", cover.windowId());
            deskhand.ok("computer_click", "{x: 300, y: 250, window_id: %s}", probe.windowId());
            deskhand.ok("computer_type", "{text: 'mine', window_id: %s}", probe.windowId());
            probe.awaitText("mine");
            assertThat(probe.events("press")).hasSize(1);
            STAGE.assertNoPressReached(cover);
            assertThat(cover.events("key")).isEmpty();
        }
    }

    @Test
    void inputForAWindowThatDoesNotExistGoesNowhere() {
        deskhand.call("computer_type", "{text: 'lost', window_id: 12345}").failedWith("no_such_window");
        deskhand.ok("computer_type", "{text: 'kept'}");
        probe.awaitText("kept");
    }

    @Test
    void callsSentWithoutWaitingArriveInTheirOrder() {
        List<String> words = IntStream.range(0, 50).mapToObj(i -> i + " ").toList();
        words.stream()
                .map(word -> deskhand.begin("computer_type", "{text: %s, timeout_ms: 120000}", word))
                .toList()
                .forEach(reply -> reply.join().succeeded());
        probe.awaitText(String.join("", words));
    }

    @Test
    void anotherProcessWaitsForADragWhileScreenshotsDoNot() {
        try (McpProcess other = McpProcess.deskhand(STAGE.scratch, STAGE.display.environment())) {
            other.ok("computer_screenshot", "{}");
            var cancellation = new Cancellation();
            var drag = deskhand.submit(
                    "computer_drag",
                    TestArguments.of("{from_x: 150, from_y: 200, to_x: 550, to_y: 300, duration_ms: 5000}"),
                    cancellation);
            probe.awaitEvents("press", 1);
            var click = other.begin("computer_click", "{x: 200, y: 200, button: 'right'}");
            var typing = new Cancellation();
            var queued = deskhand.submit("computer_type", TestArguments.of("{text: 'never'}"), typing);
            deskhand.ok("computer_screenshot", "{}");
            typing.cancel();
            queued.join().failedWith("cancelled");
            cancellation.cancel();
            drag.join().failedWith("cancelled");
            click.join().succeeded();
            assertThat(probe.awaitEvents("release", 2))
                    .extracting(ProbeWindow.Event::name)
                    .containsExactly("left", "right");
            assertThat(probe.events("key")).isEmpty();
        }
    }

    @Test
    void aClientThatIsEndedHalfwayLeavesNothingHeld() {
        McpProcess leaving = McpProcess.deskhand(STAGE.scratch, STAGE.display.environment());
        var _ = leaving.begin(
                "computer_drag",
                "{from_x: 150, from_y: 200, to_x: 550, to_y: 300, duration_ms: 5000, modifiers: ['shift']}");
        probe.awaitEvents("press", 1);
        leaving.child().handle().destroy();
        assertThat(leaving.child().exit().join()).isEqualTo(143);
        probe.awaitEvents("release", 1);
        assertThat(probe.awaitEvents("keyup", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("Shift_L");
    }

    @Test
    void theClipboardIsPastedByAProgramAndReadBackInPages() {
        deskhand.ok(
                "batch",
                "{steps: [{tool: 'computer_clipboard', args: {text: 'päste 😀'}}, {tool: 'computer_key', args: {keys: ['ctrl', 'v']}}]}");
        probe.awaitText("päste 😀");
        deskhand.ok("computer_type", "{text: ' more'}");
        deskhand.ok("computer_key", "{keys: ['ctrl', 'a']}");
        deskhand.ok("computer_key", "{keys: ['ctrl', 'x']}");
        probe.awaitText("");
        assertThat(deskhand.ok("computer_clipboard", "{max_chars: 7}").text())
                .contains("untrusted", "päste 😀", "offset=7");
        assertThat(deskhand.ok("computer_clipboard", "{offset: 7}").string("text"))
                .isEqualTo(" more");
    }
}
