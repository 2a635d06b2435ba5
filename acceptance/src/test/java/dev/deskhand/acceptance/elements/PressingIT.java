package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolReply;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Presses by element reach that element or are refused, and whole steps take one call. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PressingIT {
    @AutoClose
    private final ElementsFixture fixture = ElementsFixture.onDisplay();

    private final Map<Kit, Program> programs = new EnumMap<>(Kit.class);
    private Program tucked;

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4", "CHROMIUM"})
    void aCoveredButtonIsRefusedWithTheNameOfItsCover(Kit kit) {
        Program program = program(kit);
        assertThat(program.act("click", "button[name='Save']")
                        .failedWith("not_actionable")
                        .text())
                .contains("covered by", "button \"Delete all\"");
        program.act("click", "button[name='Delete all']").succeeded();
        program.awaitSaid("Delete all pressed", 1);
        assertThat(program.said()).doesNotContain("Save pressed");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void aButtonWhoseMiddleIsCoveredIsPressedBesideTheCover(Kit kit) {
        Program program = program(kit);
        program.act("click", "button[name='Print']").succeeded();
        program.awaitSaid("Print pressed");
        assertThat(program.said()).doesNotContain("Badge");
    }

    @Test
    void aLinkThatWrapsIsPressedOnItsWords() {
        Program page = program(Kit.CHROMIUM);
        page.act("click", "link").succeeded();
        page.awaitSaid("\"first half second pressed");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void anOptionOfADropDownIsClickedOrSetAlsoFarDownItsList(Kit kit) {
        Program program = program(kit);
        program.act("click", "combo_box:nth(1)").succeeded();
        program.act("click", "[name='Plum'][visible='true']").succeeded();
        program.awaitSaid("Fruit=Plum");
        assertThat(program.set("combo_box:nth(1)", "Fig").succeeded().text()).contains("; verified");
        assertThat(program.set("combo_box:nth(2)", "No 111").succeeded().text()).contains("; verified");
        program.awaitSaid("Number=No 111");
        assertThat(program.said().lines().filter(line -> line.matches("(Fruit|Number)=.*")))
                .containsExactly("Fruit=Plum", "Fruit=Fig", "Number=No 111");
    }

    @ParameterizedTest
    @CsvSource({"invoke, button, Quit", "invoke, menu_item, Export", "toggle, check_box, Consent"})
    void aGtk3DialogThatRunsItsOwnLoopCanBeReadAndAnsweredByAKey(String action, String role, String name) {
        Program program = program(Kit.GTK3);
        int before = program.timesSaid(name + " answered");
        program.act(action, role + "[name^='" + name + "']").succeeded();
        program.element("dialog[name='About " + name + "'][active='true'] button[name='Agree']");
        fixture.client.ok("computer_key", "{keys: ['escape']}");
        program.awaitSaid(name + " answered", before + 1);
        program.element("window[active='true']");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void aMenuPathIsChosenAndReturnsTheDialogThatItOpened(Kit kit) {
        Program program = program(kit);
        act("action: 'menu', path: ['file', 'Recent', 'Invoice']").succeeded();
        program.awaitSaid("Invoice chosen", 1);
        ToolReply opened = act("action: 'menu', path: ['File', 'Export']").succeeded();
        Matcher agree = Pattern.compile("ref=(\\w+)] button \"Agree").matcher(opened.text());
        assertThat(agree.find()).as(opened.text()).isTrue();
        assertThat(opened.number("window_id")).isNotEqualTo(program.window());
        act("action: 'invoke', ref: %s", agree.group(1)).succeeded();
        program.awaitSaid("Export answered 1");
    }

    @Test
    void aPathThatLeadsNowhereNamesTheEntriesAndLeavesNoMenuOpen() {
        Program program = program(Kit.GTK3);
        assertThat(act("action: 'menu', path: ['File', 'Recent', 'Bill']")
                        .failedWith("element_not_found")
                        .text())
                .contains("\"Letter\", \"Invoice\"");
        assertThat(act("action: 'menu', path: ['File']")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("\"Recent\"");
        act("action: 'menu', path: ['File', 'Locked']").failedWith("not_actionable");
        assertThat(program.find("menu_item[visible='true']").number("matches")).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void aMenuThatIsOpenDoesNotSwallowAPressElsewhere(Kit kit) {
        Program program = program(kit);
        program.act("click", "[name='File']").succeeded();
        program.element("[name='Locked'][visible='true']");
        int before = program.timesSaid("taxes\" pressed");
        program.act("click", "button[name*='taxes']").succeeded();
        program.awaitSaid("taxes\" pressed", before + 1);
    }

    @Test
    void aGtk3PopoverIsNamedAsTheCoverOfAllThatItBlocks() {
        Program program = program(Kit.GTK3);
        program.act("click", "button[name='Bubble']").succeeded();
        program.element("button[name='Inside'][visible='true']");
        assertThat(program.act("click", "button[name='Quit']")
                        .failedWith("not_actionable")
                        .text())
                .contains("\"Inside\"");
        program.act("click", "button[name='Inside']").succeeded();
        program.awaitSaid("Inside pressed");
        fixture.client.ok("computer_key", "{keys: ['escape']}");
        fixture.client.ok("computer_wait", "{selector: %s, gone: true, timeout_ms: 60000}", "button[name='Inside']");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void aRowIsSelectedAloneUnlessItIsAdded(Kit kit) {
        Program program = program(kit);
        program.act("select", "list_item[name='A']").succeeded();
        act("action: 'select', selector: %s, add: true", "list_item[name='C']").succeeded();
        program.awaitSaid("rows=[A,C]");
        program.act("select", "list_item[name='C']").succeeded();
        patiently()
                .untilAsserted(() -> assertThat(program.said().lines().filter(line -> line.startsWith("rows=")))
                        .endsWith("rows=[C]"));
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void aButtonThatIsScrolledAwayIsBroughtIntoView(Kit kit) {
        Program program = program(kit);
        program.act("click", "button[name='Row 33']").succeeded();
        program.act("click", "button[name='Row 7']").succeeded();
        program.awaitSaid("Row 7 pressed");
        assertThat(program.said().lines().filter(line -> line.startsWith("Row")))
                .containsExactly("Row 33 pressed", "Row 7 pressed");
    }

    @ParameterizedTest
    @EnumSource(names = {"GTK3", "GTK4"})
    void typingReplacesTheSelectedOccurrenceOfAPhrase(Kit kit) {
        Program program = program(kit);
        act("action: 'select_text', text: 'red'").failedWith("ambiguous_target");
        act("action: 'select_text', text: 'red', occurrence: 2").succeeded();
        fixture.client.ok("computer_type", "{text: 'wet'}");
        program.awaitSaid("Notes=A 😀 red fox|and a wet hen;");
    }

    @Test
    void aClickTakesAButtonACountAndModifiersAndTwoClicksStayTwo() {
        Program program = program(Kit.GTK3);
        act("action: 'click', selector: %s, button: 'right'", "[name='Pad']").succeeded();
        act("action: 'click', selector: %s, button: 'right'", "[name='Pad']").succeeded();
        act("action: 'click', selector: %s, clicks: 2, modifiers: ['shift']", "[name='Pad']")
                .succeeded();
        program.awaitSaid("Pad 3;", 2);
        program.awaitSaid("Pad 1 double shift;");
        assertThat(program.said()).doesNotContain("Pad 3 double");
        act("action: 'invoke', selector: %s, clicks: 2", "[name='Pad']").failedWith("invalid_arguments");
    }

    @Test
    void aDateAndTimeIsSetPartByPartAndReadBack() {
        Program page = program(Kit.CHROMIUM);
        assertThat(page.set("[name='Due']", "2027-03-09T14:05").succeeded().text())
                .contains("; verified");
        page.awaitSaid("Due=2027-03-09T14:05;");
        page.set("[name='Due']", "2027-02-30T14:05").failedWith("invalid_arguments");
        page.set("[name='Due']", "tomorrow").failedWith("invalid_arguments");
    }

    @Test
    void aRecordedFlowRepeatsMenusDragsAndAPressOnANameWithBothQuotes() {
        Program program = program(Kit.GTK3);
        String draft = program.ref("button[name*='draft']");
        String card = program.ref("button[name='Card']");
        fixture.client.ok("flow_record", "{action: 'start', path: 'steps.yaml'}");
        act("action: 'menu', path: ['File', 'Recent', 'Letter']").succeeded();
        fixture.client.ok("computer_drag", "{from_ref: %s, to_selector: %s}", card, "button[name='Tray']");
        act("action: 'click', selector: %s, button: 'middle'", "[name='Pad']").succeeded();
        act("action: 'click', ref: %s", draft).succeeded();
        fixture.client.ok("flow_record", "{action: 'save'}");
        program.awaitSaid("draft\" pressed", 1);
        ScratchUser.Ran ran = fixture.scratch.deskhand(fixture.display.environment(), "replay", "steps.yaml");
        assertThat(ran.code()).as("%s", ran).isZero();
        List.of("Letter chosen", "Card dropped", "Pad 2;", "draft\" pressed")
                .forEach(line -> program.awaitSaid(line, 2));
    }

    @Test
    void aQtMenuItemThatOpensAModalDialogIsASuccessAndItsComboBoxIsPicked() {
        Program editor = fixture.start("QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1", "featherpad --standalone");
        editor.element("text_area");
        editor.act("invoke", "menu_item[name='Preferences']").succeeded();
        editor.element("dialog[name='Preferences']");
        assertThat(editor.set("combo_box[name='North']", "West").succeeded().text())
                .contains("; verified");
        editor.act("click", "check_box[name='Do not show a single tab']").succeeded();
        editor.element("check_box[name='Do not show a single tab'][checked='on']");
        editor.element("combo_box[name='West']");
        assertThat(editor.act("select", "tab[name='Files']").succeeded().text()).contains("; verified");
        assertThat(editor.find("dialog tab[selected='true']").number("matches")).isEqualTo(1);
        editor.end();
    }

    @Test
    void aControlBehindTabsIsBroughtUpAndOneThatStaysHiddenIsRefused() {
        Program program = tucked();
        program.act("invoke", "button[name='Deep']").succeeded();
        program.awaitSaid("Deep pressed");
        assertThat(program.act("invoke", "button[name='Buried']")
                        .failedWith("not_actionable")
                        .text())
                .contains("is not on screen");
    }

    @Test
    void aMenuButtonsPopoverIsAMenu() {
        Program program = tucked();
        assertThat(act("action: 'menu', selector: %s, path: ['Plain']", "switch[name='More']")
                        .failedWith("element_not_found")
                        .text())
                .contains("choose among \"Archive\".");
        act("action: 'menu', selector: %s, path: ['Archive']", "switch[name='More']")
                .succeeded();
        program.awaitSaid("Archive chosen", 1);
    }

    @Test
    void aToolbarsComboBoxIsAppliedAndAFieldThatEnterWouldMissSaysSo() {
        Program program = tucked();
        program.set("combo_box[name='Zoom']", "150%").succeeded();
        program.awaitSaid("Zoom applied 150%", 1);
        assertThat(program.set("text_field[name='Remark']", "late").succeeded().text())
                .contains("but not the focus");
    }

    @Test
    void aSheetThatIsOnlyDrawnIsReachedThroughItsNameBox() {
        Program program = tucked();
        act("action: 'select', range: 'B2:C9'").succeeded();
        program.awaitSaid("Went to B2:C9");
    }

    private Program tucked() {
        if (tucked == null) {
            tucked = fixture.start("", "gjs -m tucked.js");
            tucked.element("button[name='Plain'][visible='true']");
        }
        return tucked.focused();
    }

    private ToolReply act(String arguments, Object... values) {
        return fixture.client.call("computer_act", "{timeout_ms: 60000, " + arguments + "}", values);
    }

    private Program program(Kit kit) {
        return programs.computeIfAbsent(kit, _ -> {
                    String command = kit == Kit.CHROMIUM
                            ? fixture.command(kit).replace("form.html", "pressing.html")
                            : fixture.command(kit).replace("form.js", "pressing.js");
                    Program started = fixture.start("", command);
                    started.element("button[name='Save'][visible='true']");
                    return started;
                })
                .focused();
    }
}
