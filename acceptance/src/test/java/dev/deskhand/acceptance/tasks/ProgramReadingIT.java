package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Editors, lists, trees and programs with no tree, read through the tools. */
class ProgramReadingIT {
    private static final String NOTES = IntStream.range(0, 600)
            .mapToObj(line -> "note " + line + " of the day\n")
            .collect(Collectors.joining());

    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @Test
    void anEditorsWholeTextIsReadSearchedAndComparedAndItsChooserStandsAlone() {
        launch("mousepad", sandbox.put("notes.txt", NOTES));
        String last = "text_area[value*='note 599']";

        assertThat(sandbox.ok("computer_find", "{selector: %s}", last).number("matches"))
                .isEqualTo(1);
        sandbox.call("computer_find", "{selector: %s, gone: true, timeout_ms: 0}", last)
                .failedWith("timeout");
        assertThat(sandbox.ok("computer_observe", "{}").text()).contains("computer_read gives it whole");
        assertThat(sandbox.ok("computer_read", "{}").text()).endsWith(NOTES);
        assertThat(sandbox.ok("computer_read", "{search: 'NOTE 599'}").text())
                .endsWith("line 600, offset " + NOTES.indexOf("note 599") + ": note 599 of the day");

        sandbox.ok("computer_key", "{keys: 'ctrl+end'}");
        assertThat(sandbox.ok("computer_type", "{text: 'the end', observe: 'changes'}")
                        .text())
                .contains("of the day\\nthe end\"")
                .hasSizeLessThan(500);

        sandbox.ok("computer_act", "{action: 'menu', path: ['File', 'Open']}");
        sandbox.ok("computer_wait", "{selector: %s}", "table_cell[name='notes.txt']");
        assertThat(sandbox.ok("computer_observe", "{}").text())
                .containsPattern("\"notes.txt\".* \\| .*\"Text\"")
                .contains("Mousepad\", behind the modal dialog")
                .doesNotContain("menu_bar")
                .hasSizeLessThan(2500);
    }

    @Test
    void aTreeShowsItsDepthAndATableIsReadBeyondTheScreen() {
        launch("gjs", "-m", sandbox.putResource("/tasks/lists.js"));

        assertThat(sandbox.ok("computer_observe", "{}").text().replaceAll("\\[ref=\\w+] ", ""))
                .containsPattern(
                        "\n( +)table_cell \"Fruit\" \\(.*expanded\\).*\n\\1  table_cell \"Citrus\".*\n\\1    table_cell \"Lemon\".*\n\\1  table_cell \"Pear\".*\n\\1table_cell \"Nuts\"");
        assertThat(sandbox.ok("computer_read", "{selector: %s, range: '899:900'}", "table[name='Orders']")
                        .text())
                .endsWith("Columns: A \"Order\" | B \"Paid\"\n899: order 899 | [ ]\n900: order 900 | [x]");
    }

    @Test
    void qtsCellsKeepTheirRefs() {
        launch("featherpad", sandbox.put("notes.txt", NOTES));
        sandbox.ok("computer_act", "{action: 'menu', path: ['File', 'Open']}");
        String cell = "*[name='notes.txt'][visible='true']";
        sandbox.ok("computer_wait", "{selector: %s}", "dialog " + cell);
        Supplier<String> ref = () -> sandbox.ok("computer_find", "{selector: %s}", "dialog " + cell)
                .metadata()
                .at("/elements/0/ref")
                .asString();

        assertThat(ref.get()).isNotEmpty().isEqualTo(ref.get());
        assertThat(sandbox.ok("computer_read", "{ref: %s}", ref.get()).text()).endsWith("\nnotes.txt");
        assertThat(sandbox.ok("computer_observe", "{}").text()).contains("behind the modal dialog");
    }

    @Test
    void aProgramWithNoTreeIsReadClickedAndZoomedByItsPixels() {
        long window = launch("env", "NO_AT_BRIDGE=1", "gjs", "-m", sandbox.putResource("/tasks/lists.js"));
        sandbox.ok("computer_wait", "{text: 'Approve all'}");

        assertThat(sandbox.ok("computer_read", "{}").text()).contains("Recognised from the pixels", "Lemon", "order 3");
        sandbox.call("computer_click", "{text: 'Pear'}").failedWith("ambiguous_target");
        sandbox.ok("computer_click", "{text: 'approve'}");
        sandbox.ok("computer_wait", "{window: 'pressed Approve.'}");
        sandbox.ok("computer_click", "{text: 'Approve all', window_id: %s}", window);
        sandbox.ok("computer_wait", "{window: 'pressed Approve all.'}");

        ToolReply zoomed = sandbox.ok("computer_screenshot", "{region: {x: 10, y: 20, w: 100, h: 50}, zoom: 4}");
        assertThat(List.of(zoomed.picture().getWidth(), zoomed.picture().getHeight()))
                .containsExactly(400, 200);
        assertThat(sandbox.ok("computer_move", "{x: 200, y: 100, screenshot_id: %s}", zoomed.string("screenshot_id"))
                        .text())
                .contains("(60, 45)");
    }

    @Test
    void aCoverIsNamedAndItsTextIsNotTakenForTheWindows() {
        long under = launch("xterm", "-geometry", "40x8+100+100", "-e", "sh", "-c", "echo lower window; exec cat");
        sandbox.ok("computer_wait", "{text: 'lower window'}");
        long over = launch(
                "xterm", "-T", "Lid", "-geometry", "40x8+100+180", "-e", "sh", "-c", "echo upper window; exec cat");
        sandbox.ok("computer_wait", "{text: 'upper window'}");
        String named = "covered by window " + over + " \"Lid\"";

        assertThat(sandbox.ok("computer_screenshot", "{window_id: %s}", under).text())
                .contains(named);
        assertThat(sandbox.ok("computer_read", "{window_id: %s}", under).text())
                .contains("lower window", named)
                .doesNotContain("upper");
        assertThat(sandbox.ok("computer_screenshot", "{window_id: %s}", over).text())
                .doesNotContain("covered");
    }

    @Test
    @Tag("heavy")
    void anIconViewIsSaidToExposeNothingAndIsReadFromPixels() {
        sandbox.put("folder/budget.txt", "x");
        launch("thunar", TaskSandbox.FOLDER + "/folder");
        sandbox.ok("computer_wait", "{selector: %s}", "status[name*='1 file']");

        assertThat(sandbox.ok("computer_find", "{selector: %s}", "*[name='budget.txt']")
                        .text())
                .contains("exposes nothing of what it draws in \"Icon view\"", "computer_read recognises");
        assertThat(sandbox.ok("computer_read", "{}").text()).contains("Recognised", "budget.txt");
    }

    private long launch(String... command) {
        return sandbox.launch(command).number("window_id");
    }
}
