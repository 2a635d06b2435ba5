package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import dev.deskhand.testkit.ToolReply;
import java.awt.image.BufferedImage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class NativeElementsIT extends ToolkitContract {
    @Override
    ElementsFixture open() {
        return ElementsFixture.onDisplay();
    }

    @ParameterizedTest
    @CsvSource({
        "GTK3, GDK_SCALE=2",
        "GTK4, GDK_SCALE=2",
        "GTK4, GTK_CSD=1",
        "QT6, QT_SCALE_FACTOR=1.5",
        "CHROMIUM, SCALE=--force-device-scale-factor=1.5"
    })
    void boundsAreScreenPixelsAtAnyScaleWhereverTheWindowIs(Kit kit, String variables) {
        Program form = fixture.newForm(kit, variables);
        fixture.client.ok("computer_window", "{window_id: %s, action: 'move', x: 400, y: 300}", form.window());
        patiently()
                .untilAsserted(() -> assertThat(form.element("button[name='Save']")
                                .at("/bounds/x")
                                .asInt())
                        .isBetween(400, 460));
        form.clickOn("check_box[name='Subscribe']");
        form.awaitSaid("Subscribe=true");
        form.clickOn("button[name='Save']");
        form.awaitSaid("Save pressed");
        form.end();
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4", "CHROMIUM"})
    void expandOpensOnceAndToggleClosesAgain(Kit kit) {
        Program form = fixture.form(kit);
        assertThat(form.act("expand", "button[name='Details']").succeeded().text())
                .contains("verified: it is now expanded");
        assertThat(form.act("expand", "button[name='Details']").succeeded().text())
                .contains("already");
        form.act("toggle", "button[name='Details']").succeeded();
        form.awaitSaid("Details=false", 1);
        form.awaitSaid("Details=true", 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "CHROMIUM"})
    void aComboBoxTakesAnOptionByNameAndListsThemForAWrongOne(Kit kit) {
        Program form = fixture.form(kit);
        assertThat(form.set("combo_box[name='Colour']", "Blue").succeeded().text())
                .contains("; verified");
        form.awaitSaid("Colour=Blue");
        assertThat(form.set("combo_box[name='Colour']", "Pink")
                        .failedWith("element_not_found")
                        .text())
                .contains("\"Red\", \"Green\", \"Blue\"");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4", "CHROMIUM"})
    void theRefOfARemovedElementIsStaleAndADisabledOneIsRefused(Kit kit) {
        Program form = fixture.form(kit);
        String ref = form.ref("button[name='Vanish']");
        fixture.client.ok("computer_act", "{action: 'invoke', ref: %s}", ref);
        fixture.client.ok("computer_find", "{selector: %s, gone: true, timeout_ms: 60000}", "button[name='Vanish']");
        fixture.client.call("computer_act", "{action: 'click', ref: %s}", ref).failedWith("stale_ref");
        form.act("invoke", "button[name='Locked']").failedWith("not_actionable");
        form.awaitSaid("Vanish pressed");
        assertThat(form.said()).containsOnlyOnce("Vanish pressed").doesNotContain("Newcomer", "Locked");
    }

    @Test
    void aChangeThatTheProgramUndoesOrLimitsIsAFailureAndIsSentOnce() {
        Program form = fixture.form(Kit.GTK3);
        assertThat(form.act("toggle", "check_box[name='Stubborn']")
                        .failedWith("not_actionable")
                        .text())
                .contains("is still unchecked");
        assertThat(form.timesSaid("Stubborn=true")).isOne();
        assertThat(form.set("text_field[name='Short']", "abcdef")
                        .failedWith("not_actionable")
                        .text())
                .contains("3 characters for the 6 given")
                .doesNotContain("abc");
    }

    @Test
    void aSelectorThatDoesNotNameOneFittingElementDoesNothingAndSaysWhatIsThere() {
        Program form = fixture.form(Kit.GTK3);
        String before = form.said();
        assertThat(form.act("invoke", "button[name^='S']")
                        .failedWith("ambiguous_target")
                        .text())
                .contains("\"Save\"", "\"Spin\"");
        assertThat(form.act("invoke", "button[name='Safe']")
                        .failedWith("element_not_found")
                        .text())
                .contains("button \"Save\"");
        assertThat(form.act("toggle", "button[name='Save']")
                        .failedWith("not_supported")
                        .text())
                .contains("invoke");
        assertThat(fixture.client
                        .ok("computer_act", "{action: 'invoke', selector: %s, dry_run: true}", "button[name='Save']")
                        .text())
                .startsWith("Dry run");
        fixture.client
                .call("computer_find", "{selector: 'button', gone: true, timeout_ms: 200}")
                .failedWith("timeout");
        assertThat(form.said()).isEqualTo(before);
    }

    @Test
    void anElementWithNoActionIsClickedEvenUnderAnotherWindow() {
        Program form = fixture.form(Kit.QT6);
        fixture.client.ok("computer_window", "{window_id: %s, action: 'move', x: 400, y: 100}", form.window());
        fixture.client.ok(
                "computer_window",
                "{window_id: %s, action: 'move', x: 400, y: 100}",
                fixture.form(Kit.GTK3).window());
        assertThat(form.act("invoke", "image[name='Painted']").succeeded().text())
                .contains("as a pointer click");
        form.awaitSaid("Painted pressed", 1);
    }

    @Test
    void aButtonBelowTheFoldIsLeftOutOfTheOutlineButFoundAndScrolledTo() {
        Program form = fixture.form(Kit.CHROMIUM);
        assertThat(form.outline()).doesNotContain("Far").contains("off screen");
        assertThat(form.find("button[name='Far']").text()).contains("(hidden)");
        form.act("click", "button[name='Far']").succeeded();
        form.awaitSaid("Far pressed", 1);
        form.act("click", "text_field[name='Name']").succeeded();
        form.element("button[name='Save'][visible='true']");
    }

    @Test
    void aNewDialogComesFirstAmongTheChangesAndASpinnerDoesNotHoldTheReply() {
        Program form = fixture.newForm(Kit.GTK3, "");
        form.act("invoke", "button[name='Spin']").succeeded();
        JsonNode ask = form.element("button[name='Ask']").path("bounds");
        ToolReply clicked = fixture.client.ok(
                "computer_click",
                "{x: %s, y: %s, observe: 'changes'}",
                ask.path("x").asInt() + 9,
                ask.path("y").asInt() + 9);
        assertThat(clicked.text().lines().skip(2))
                .first()
                .asString()
                .containsPattern("^\\+ \\[ref=\\w+] window \"Question\"");
        assertThat(clicked.text()).contains("button \"Yes\"").doesNotContain("not observed");
        ToolReply answered = fixture.client.ok(
                "computer_act",
                "{action: 'invoke', selector: %s, app_pid: %s, observe: 'screenshot'}",
                "button[name='Yes']",
                form.pid());
        form.awaitSaid("Yes pressed");
        assertThat(answered.images()).hasSize(1);
        assertThat(answered.text()).contains("Screenshot ID: " + answered.string("screenshot_id"));
        form.end();
    }

    @Test
    void marksFrameTheControlsWhereTheyAreInThePicture() {
        Program form = fixture.form(Kit.GTK3);
        JsonNode save = form.element("button[name='Save']").path("bounds");
        ToolReply plain = fixture.client.ok("computer_observe", "{window_id: %s, include_image: true}", form.window());
        BufferedImage marked = fixture.client
                .ok("computer_observe", "{window_id: %s, marks: true}", form.window())
                .picture();
        int x = save.path("x").asInt()
                - plain.metadata().at("/screenshot/origin/x").asInt();
        int y = save.path("y").asInt()
                - plain.metadata().at("/screenshot/origin/y").asInt()
                + 12;
        assertThat(isGrey(plain.picture().getRGB(x, y))).isTrue();
        assertThat(isGrey(marked.getRGB(x, y))).isFalse();
        assertThat(isGrey(marked.getRGB(x + 8, y))).isTrue();
    }

    private static boolean isGrey(int rgb) {
        var channels =
                IntStream.of(16, 8, 0).map(shift -> (rgb >> shift) & 0xFF).summaryStatistics();
        return channels.getMax() - channels.getMin() < 30;
    }
}
