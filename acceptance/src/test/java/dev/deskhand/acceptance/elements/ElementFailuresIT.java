package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Programs that are huge, frozen or odd, and buses that do not answer. */
class ElementFailuresIT {
    @AutoClose
    private static final ElementsFixture RIG = ElementsFixture.onDisplay();

    private final ToolClient client = RIG.client;

    @Test
    void aListOf10000RowsShowsTheRowsOnScreenAndAWholeReadSaysThatItWasCut() {
        Program rows = RIG.start("", "gjs rows.js 3 rows");
        patiently()
                .untilAsserted(() -> assertThat(rows.outline())
                        .contains("\"Row 3\"", "button \"Middle\"", "off screen")
                        .doesNotContain("\"Row 100\"", "[cut"));
        ToolReply whole =
                client.ok("computer_observe", "{app_pid: %s, include_offscreen: true, max_nodes: 300}", rows.pid());
        assertThat(whole.text()).contains("[cut: the walk reached max_nodes 300", "root_ref", "button \"Middle\"");
        assertThat(whole.number("count")).isLessThanOrEqualTo(300);
        client.ok(
                "computer_act",
                "{action: 'select', selector: %s, app_pid: %s, max_nodes: 300}",
                "[name='Row 3']",
                rows.pid());
        rows.awaitSaid("selected Row 3");
        client.call(
                        "computer_find",
                        "{selector: %s, gone: true, app_pid: %s, max_nodes: 300}",
                        "[name='Row 9000']",
                        rows.pid())
                .failedWith("too_large");
        patiently().untilAsserted(() -> {
            client.ok(
                    "computer_act",
                    "{action: 'invoke', selector: 'button:nth(1)', app_pid: %s, max_nodes: 300}",
                    rows.pid());
            assertThat(rows.outline()).contains("\"Row 5005\"").doesNotContain("\"Row 3\"");
        });
        rows.end();
    }

    @Test
    void aRowThatItsToolkitHasReusedForAnotherIsStale() {
        Program rows = RIG.start("", "gjs rows.js 4 rows");
        String first = rows.ref("static_text[name='Row 3']");
        assertThat(client.ok("computer_read", "{app_pid: %s, search: 'Row 9000'}", rows.pid())
                        .text())
                .contains("No match", "exposes only the rows of list", "scroll it");
        patiently().untilAsserted(() -> {
            rows.act("invoke", "button[name='Middle']").succeeded();
            assertThat(rows.outline()).containsPattern("\"Row \\d{4}\"");
        });
        client.call("computer_act", "{action: 'click', ref: %s}", first).failedWith("stale_ref");
        rows.end();
    }

    @Test
    void aProgramThatHangsOnAnActionGivesEffectUnknown() {
        Program rows = RIG.start("", "gjs rows.js 4 rows");
        rows.element("text_field");
        assertThat(rows.set("text_field", "x").failedWith("effect_unknown").text())
                .contains("before repeating");
        rows.awaitSaid("hanging", 1);
        rows.end();
    }

    @Test
    void oddTreesAreReadWithinBoundsAndWhatIsParkedIsNeverClicked() {
        var odd = new Program(RIG, 0, 0, RIG.run("", "gjs odd.js"));
        odd.awaitSaid("ready");
        String pointer = RIG.display.run("xdotool", "getmouselocation").replaceAll(" screen.*", "");
        ToolReply outline = client.ok("computer_observe", "{app_name: 'odd', max_nodes: 100}");
        assertThat(outline.text())
                .contains("button \"Plain\"", "\"Cell 0\"", "[cut: ")
                .containsOnlyOnce("\"Loop\"")
                .doesNotContain("Flat", "Parked", "Away");
        for (String name : List.of("Flat", "Parked", "Away")) {
            ToolReply found = client.ok(
                    "computer_find", "{selector: %s, app_name: 'odd', max_nodes: 100}", "[name='" + name + "']");
            assertThat(found.text()).contains("(hidden)");
            assertThat(found.metadata().at("/elements/0/bounds/x").isMissingNode())
                    .isTrue();
            ToolReply click = client.call(
                    "computer_act",
                    "{action: 'click', ref: %s}",
                    found.metadata().at("/elements/0/ref"));
            assertThat(click.failedWith("not_actionable").text()).contains("not on screen");
        }
        assertThat(RIG.display.run("xdotool", "getmouselocation")).startsWith(pointer.strip());
        assertThat(odd.said()).doesNotContain("asked for every cell");
    }

    @Test
    void aProgramThatEndsWhileItIsReadIsNotShownAsEmpty() {
        var dying = new Program(RIG, 0, 0, RIG.run("", "gjs odd.js dying"));
        dying.awaitSaid("ready");

        client.call("computer_observe", "{app_name: 'dying'}").failedWith("no_such_app");
        dying.awaitSaid("ending");
    }

    @Test
    void aStoppedProgramTimesOutWhileScreenshotsAndOtherProgramsGoOn() {
        Program frozen = RIG.newForm(Kit.GTK3, "");
        Program other = RIG.newForm(Kit.GTK4, "");
        String save = frozen.ref("button[name='Save']");
        RIG.display.run("sh", "-c", "kill -STOP " + frozen.pid());
        var waiting = client.begin("computer_observe", "{app_pid: %s}", frozen.pid());
        var acting = client.begin("computer_act", "{action: 'invoke', ref: %s}", save);
        assertThat(client.ok("computer_observe", "{app_name: 'gtk4-form'}").text())
                .contains("button \"Save\"");
        client.ok("computer_screenshot", "{}");
        assertThat(waiting.join().failedWith("timeout").text()).contains("frozen");
        acting.join().failedWith("timeout");
        RIG.display.run("sh", "-c", "kill -CONT " + frozen.pid());
        assertThat(frozen.outline()).contains("[ref=" + save + "]");
        assertThat(frozen.said()).doesNotContain("Save pressed");
        frozen.end();
        other.end();
    }

    @Test
    void aBusThatNeverAnswersTimesOutAndCostsActionsOnlyTheirObservation() throws IOException {
        Path socket = RIG.scratch.root().resolve("mute");
        try (var _ = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket))) {
            ToolClient deaf = RIG.clientIn(RIG.display.environment().with("AT_SPI_BUS_ADDRESS", "unix:path=" + socket));
            var outline = deaf.begin("computer_observe", "{}");
            var status = deaf.begin("computer_status", "{}");
            deaf.ok("computer_screenshot", "{}");
            assertThat(deaf.ok("computer_move", "{x: 5, y: 5, observe: 'changes'}")
                            .text())
                    .contains("The pointer is at", "[not observed: ");
            assertThat(outline.join().failedWith("timeout").text()).contains("accessibility bus");
            assertThat(status.join()
                            .succeeded()
                            .metadata()
                            .at("/accessibility/enabled")
                            .asBoolean())
                    .isFalse();
        }
    }

    @Test
    void aQtProgramIsReadWholeTheMomentItsWindowShows() {
        Program form = RIG.start("", RIG.command(Kit.QT6));
        assertThat(client.ok("computer_observe", "{window_id: %s}", form.window())
                        .text())
                .contains("text_field \"Name\"", "image \"Painted\"");
        form.end();
    }

    @Test
    void chromiumWithoutItsFlagIsAnsweredWithTheFlag() {
        Program browser = RIG.start("", RIG.browser());
        patiently()
                .untilAsserted(() -> assertThat(client.call("computer_observe", "{window_id: %s}", browser.window())
                                .text())
                        .contains("--force-renderer-accessibility"));
        browser.end();
    }
}
