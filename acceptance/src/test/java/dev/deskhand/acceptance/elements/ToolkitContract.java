package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import dev.deskhand.core.text.Texts;
import dev.deskhand.testkit.ToolReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What must hold for the same form in every toolkit, on every kind of desktop. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ToolkitContract {
    ElementsFixture fixture;

    abstract ElementsFixture open();

    @BeforeAll
    void start() {
        fixture = open();
    }

    @AfterAll
    void stop() {
        fixture.close();
    }

    @ParameterizedTest
    @EnumSource
    void theOutlineOfTheFocusedProgramListsItsControlsAsUsableUnderRefsThatLast(Kit kit) {
        Program form = fixture.form(kit);
        String save = form.ref("button[name='Save'][enabled='true']");
        assertThat(fixture.client.ok("computer_observe", "{}").text())
                .startsWith(Texts.UNTRUSTED)
                .contains(
                        "pid " + form.pid(),
                        "text_field \"Name\"",
                        "check_box \"Subscribe\"",
                        "slider \"Volume\"",
                        "[ref=" + save + "] button \"Save\"")
                .doesNotContain("] group\n", "static_text \"Save\"", "hidden");
    }

    @ParameterizedTest
    @EnumSource
    void setValueReplacesTheTextAndSaysWhenItHadToUseKeys(Kit kit) {
        Program form = fixture.form(kit);
        form.set("text_field[name='Name']", "old").succeeded();
        ToolReply reply = form.set("text_field[name='Name']", "Zoë 世界").succeeded();
        form.awaitSaid("Name=Zoë 世界");
        boolean byKeys = kit == Kit.CHROMIUM || kit == Kit.QT6;
        assertThat(reply.metadata().path("verified").asBoolean()).isTrue();
        assertThat(reply.string("method")).isEqualTo(byKeys ? "keys" : "accessibility");
        assertThat(reply.text().contains("as key presses")).isEqualTo(byKeys);
        assertThat(reply.toString()).doesNotContain("Zoë");
        form.set("text_field[value='Zoë 世界']", "").succeeded();
        assertThat(form.find("text_field[name='Name'][value='']").number("matches"))
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aPasswordArrivesButIsNeverPrintedNorMatched(Kit kit) {
        Program form = fixture.form(kit);
        ToolReply reply =
                form.set("text_field[visible='true']:nth(3)", "hunter2").succeeded();
        form.awaitSaid("Key=hunter2");
        assertThat(reply.metadata().path("verified").asBoolean()).isFalse();
        assertThat(reply + form.outline()).contains("set)").doesNotContain("hunter2", "•", "●");
        assertThat(form.find("[value*='hunter'], [value*='•']").number("matches"))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void oneCallTogglesACheckBoxAndShowsTheChangeInUnder500Characters(Kit kit) {
        Program form = fixture.form(kit);
        String box = form.ref("check_box[name='Subscribe']");
        ToolReply reply = fixture.client.ok("computer_act", "{action: 'toggle', ref: %s, observe: 'changes'}", box);
        form.awaitSaid("Subscribe=true", 1);
        assertThat(reply.metadata().path("verified").asBoolean()).isTrue();
        assertThat(reply.text())
                .hasSizeLessThan(500)
                .containsPattern("~ \\[ref=" + box + "] check_box \"Subscribe\" \\((focused, )?checked\\)");
        assertThat(reply.text().contains("as a pointer click")).isEqualTo(kit == Kit.GTK3 || kit == Kit.GTK4);
        assertThat(form.set("check_box[name='Subscribe']", "on").succeeded().string("method"))
                .isEqualTo("none");
        assertThat(form.said()).doesNotContain("Subscribe=false");
    }

    @ParameterizedTest
    @EnumSource
    void tabsAndSlidersAreSetAndReadBack(Kit kit) {
        Program form = fixture.form(kit);
        assertThat(form.act("select", "tab[name='Second']").succeeded().text()).contains("; verified");
        form.awaitSaid("page=1");
        assertThat(form.set("slider[name='Volume']", "42").succeeded().text()).contains("; verified");
        form.awaitSaid("Volume=42");
        assertThat(form.outline()).doesNotContain("On First");
    }

    @ParameterizedTest
    @EnumSource
    void invokeAndAClickInTheMiddleOfTheBoundsEachPressTheButtonOnce(Kit kit) {
        Program form = fixture.form(kit);
        int before = form.timesSaid("Save pressed");
        assertThat(form.act("invoke", "button[name='Save']")
                        .succeeded()
                        .metadata()
                        .path("verified")
                        .asBoolean())
                .isFalse();
        form.awaitSaid("Save pressed", before + 1);
        fixture.client.ok("computer_window", "{window_id: %s, action: 'move', x: 400, y: 100}", form.window());
        patiently()
                .until(() -> form.element("button[name='Save']").at("/bounds/x").asInt() >= 400);
        form.clickOn("button[name='Save']");
        form.awaitSaid("Save pressed", before + 2);
    }

    @ParameterizedTest
    @EnumSource
    void typingGoesToTheSecondFieldOnceThatHasTheFocus(Kit kit) {
        Program form = fixture.form(kit);
        assertThat(form.act("focus", "text_field[name='City']").succeeded().text())
                .contains("; verified");
        fixture.client.ok("computer_type", "{text: 'Oslo'}");
        form.awaitSaid("City=Oslo");
        assertThat(form.said()).doesNotContain("Name=O");
        form.element("text_field[name='City'][value='Oslo']");
    }

    @Test
    void aZenityFormOfFourFieldsIsFilledSubmittedAndConfirmedInTwoCalls() {
        Program zenity = fixture.start(
                "",
                "zenity --forms --title=Order --add-entry=First --add-entry=Last --add-entry=City --add-password=Code");
        String outline = fixture.client
                .ok("computer_observe", "{window_id: %s}", zenity.window())
                .text();
        var steps = new ArrayList<Object>();
        for (String field : List.of("First", "Last", "City", "Code")) {
            steps.add(step(Map.of(
                    "action", "set_value", "ref", refIn(outline, "text_field \"" + field), "text", field + " é")));
        }
        steps.add(step(Map.of("action", "invoke", "ref", refIn(outline, "button \"OK"))));
        ToolReply done = fixture.client.ok("batch", "{steps: %s, observe: 'changes'}", steps);
        zenity.awaitSaid("First é|Last é|City é|Code é");
        assertThat(done.text())
                .containsPattern("\n- \\[ref=\\w+] dialog \"Order\"")
                .containsOnlyOnce(Texts.UNTRUSTED);
    }

    private static Object step(Map<String, String> arguments) {
        return Map.of("tool", "computer_act", "args", arguments);
    }

    private static String refIn(String outline, String label) {
        var match = Pattern.compile("\\[ref=(\\w+)] " + label).matcher(outline);
        assertThat(match.find()).as("%s in %s", label, outline).isTrue();
        return match.group(1);
    }
}
