package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What LibreOffice holds, read through the tools. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OfficeReadingIT {
    private static final int ROWS = 400;

    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    private long sheet;
    private long document;

    @BeforeAll
    void open() {
        String rows = IntStream.rangeClosed(2, ROWS)
                .mapToObj(row ->
                        "part%d,%d,%s".formatted(row, row * 3, row == ROWS ? "a|b" + ",".repeat(25) + "far" : ""))
                .collect(Collectors.joining("\n"));
        sheet = sandbox.launch(
                        "localc", "--infilter=CSV:44,34,76", sandbox.put("parts.csv", "Part,Stock,Note\n" + rows))
                .number("window_id");
        document = sandbox.launch("lowriter", sandbox.put("report.fodt", WriterTaskIT.report()))
                .number("window_id");
    }

    @Test
    void aSheetIsOutlinedByRowsBeforeItsToolbarsAndSaysWhatIsLeftOut() {
        String outline =
                sandbox.ok("computer_observe", "{window_id: %s}", sheet).text();

        assertThat(outline)
                .containsSubsequence("1: Part | Stock | Note\n", "20: part20 | 60\n", "toolbar \"Standard\"")
                .contains("that are off screen; computer_read takes a range")
                .doesNotContain("time limit", "part399");
        assertThat(sandbox.ok("computer_find", "{selector: %s, window_id: %s}", "menu_item[name='Save As...']", sheet)
                        .number("matches"))
                .isEqualTo(1);
    }

    @Test
    void aCellKeepsItsRef() {
        Supplier<String> ref =
                () -> sandbox.ok("computer_find", "{selector: %s, window_id: %s}", "table_cell[name='B7']", sheet)
                        .metadata()
                        .at("/elements/0/ref")
                        .asString();

        assertThat(ref.get()).isEqualTo(ref.get());
        assertThat(sandbox.ok("computer_read", "{ref: %s}", ref.get()).text()).endsWith("\n21");
    }

    @Test
    void aSheetIsReadByRangeSearchedAndPagedAsFarAsItIsUsed() {
        assertThat(read(sheet, "range: 'B398:C399'")).endsWith("Columns: B\n398: 1194\n399: 1197");
        assertThat(read(sheet, "search: 'FAR'")).contains("Values in A1:AB400", "400: part400 | 1200 | \"a|b\" |");
        assertThat(read(sheet, "max_chars: 40")).containsPattern("continue with range=A3:[A-Z]+4\\d\\d");
    }

    @Test
    void aValueThatMayBeOffScreenIsNotCalledGone() {
        sandbox.call(
                        "computer_find",
                        "{selector: %s, gone: true, timeout_ms: 0, window_id: %s}",
                        "*[value='part399']",
                        sheet)
                .failedWith("no_tree");
    }

    @Test
    void editingACellTellsThatCellAndLittleElse() {
        sandbox.ok("computer_focus", "{window_id: %s}", sheet);
        sandbox.ok("computer_act", "{action: 'select', range: 'E3', window_id: %s}", sheet);

        assertThat(sandbox.ok("computer_type", "{text: '=6*7\\n', window_id: %s, observe: 'changes'}", sheet)
                        .text())
                .contains("E3=\"42\"")
                .hasSizeLessThan(500);
        assertThat(read(sheet, "range: 'E3'")).contains("3: 42", "E3 =6*7");
    }

    @Test
    void everyParagraphOfALongDocumentIsReadAndFoundAndTheViewStays() {
        List<String> clauses = read(document, "max_chars: 100000")
                .lines()
                .filter(line -> line.startsWith("Clause"))
                .toList();

        assertThat(clauses).hasSize(360).doesNotHaveDuplicates().startsWith("Clause 1.0: nothing is owed.");
        assertThat(clauses.get(260)).isEqualTo("Clause 7.20: the harbour dues fall due in March.");
        assertThat(sandbox.ok("computer_find", "{selector: %s, window_id: %s}", "*[value*='harbour']", document)
                        .number("matches"))
                .isEqualTo(1);
        assertThat(sandbox.ok("computer_observe", "{window_id: %s}", document).text())
                .contains("Clause 1.0:", "that are off screen; computer_read and computer_find cover their body text");

        sandbox.ok("computer_act", "{action: 'select_text', text: 'harbour dues', window_id: %s}", document);

        assertThat(read(document, "max_chars: 20")).contains("Selected (12 characters): \"harbour dues\"");
        assertThat(sandbox.ok("computer_observe", "{window_id: %s}", document).text())
                .contains("Clause 7.19:", "Clause 7.20:")
                .doesNotContain("Clause 1.0:");
    }

    @Test
    void aSearchThatFindsNothingInADocumentSaysWhatItCouldNotSee() {
        String unseen = "any headers, footers, footnotes and frames that are off screen";

        assertThat(read(document, "search: 'draft'")).contains(unseen);
        assertThat(sandbox.ok(
                                "computer_find",
                                "{selector: %s, gone: true, window_id: %s}",
                                "*[value*='draft']",
                                document)
                        .text())
                .contains("Gone", unseen);
    }

    @Test
    void aCellWithAnErrorIsNotReadAsEmpty() {
        sandbox.ok("computer_focus", "{window_id: %s}", sheet);

        assertThat(enter("C25", "=1/0")).contains("not verified", "C25 shows an error");
        assertThat(enter("C26", "=T(\"\")")).doesNotContain("error");
        assertThat(read(sheet, "range: 'B25:C26'")).contains("25: 75 | #ERROR?\n26: 78\n", "such as #DIV/0!");
        assertThat(outlineOfSheet()).contains("25: part25 | 75 | #ERROR?\n");
    }

    @Test
    void everyPaneOfAFrozenSheetIsOutlined() {
        String freeze = "{action: 'menu', path: ['View', 'Freeze Rows and Columns'], window_id: %s}";
        sandbox.ok("computer_focus", "{window_id: %s}", sheet);
        sandbox.ok("computer_act", "{action: 'select', range: 'B2', window_id: %s}", sheet);
        sandbox.ok("computer_act", freeze, sheet);
        try {
            assertThat(outlineOfSheet()).contains("1: Part\n", "1: Stock | Note\n", "20: part20\n", "20: 60\n");
            assertThat(read(sheet, "search: 'far'")).contains("400: part400");
        } finally {
            sandbox.ok("computer_act", freeze, sheet);
        }
        assertThat(outlineOfSheet()).containsOnlyOnce("part20");
    }

    private String enter(String cell, String text) {
        return sandbox.ok(
                        "computer_act", "{action: 'set_value', range: %s, text: %s, window_id: %s}", cell, text, sheet)
                .text();
    }

    private String outlineOfSheet() {
        return sandbox.ok("computer_observe", "{window_id: %s}", sheet).text();
    }

    private String read(long window, String arguments) {
        return sandbox.ok("computer_read", "{window_id: %s, " + arguments + "}", window)
                .text();
    }
}
