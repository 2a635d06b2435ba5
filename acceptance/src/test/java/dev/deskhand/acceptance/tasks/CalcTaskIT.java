package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class CalcTaskIT {
    private static final int ROWS = 300;
    private static final Pattern CELL =
            Pattern.compile("<c r=\"([A-Z]\\d+)\" s=\"(\\d+)\"[^>]*>(?:<f[^>]*>(.*?)</f>)?<v>(.*?)</v>");

    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    /** A cell of a saved sheet. The value of a text is its index among the sheet's texts. */
    private record SavedCell(boolean bold, String formula, String value) {}

    /** The header is made bold by keys alone, and the next step selects everything: run ahead, it would bold all. */
    @WholeTask
    void aSheetIsReadGivenAFormulaColumnSortedAndSaved() {
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> "item%d,North,%d,%d,c%d".formatted(row, row * 37 % ROWS + 1, row % 9 + 1, row))
                .collect(Collectors.joining("\n"));
        sandbox.launch(
                "localc", "--infilter=CSV:44,34,76", sandbox.put("stock.csv", "Item,Region,Units,Price,Code\n" + rows));

        assertThat(sandbox.ok("computer_read", "{range: 'A1:E301'}").text())
                .contains("Item | Region | Units", "301: item299 | North | 264 | 3 | c299");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'select', range: 'F1'}},
                  {tool: 'computer_type', args: {text: 'Total\\n'}},
                  {tool: 'computer_act', args: {action: 'select', range: 'F2:F301'}},
                  {tool: 'computer_type', args: {text: '=C2*D2'}},
                  {tool: 'computer_key', args: {keys: 'alt+enter'}},
                  {tool: 'computer_act', args: {action: 'select', range: 'C2'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['Data', 'Sort Descending']}}]}""");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_key', args: {keys: 'ctrl+shift+f5'}},
                  {tool: 'computer_type', args: {text: 'A1:F1\\n'}},
                  {tool: 'computer_key', args: {keys: 'ctrl+b'}},
                  {tool: 'computer_key', args: {keys: 'ctrl+shift+f5'}},
                  {tool: 'computer_type', args: {text: 'A1:F301\\n'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Save As']}}]}""");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'text_field[name^="Name"]', text: 'stock.xlsx'}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="Save"]'}},
                  {tool: 'computer_wait', args: {selector: 'button[name^="Use Excel"]'}}]}""");
        sandbox.ok("computer_act", "{action: 'click', selector: %s}", "button[name^='Use Excel']");

        sandbox.assertCallsAtMost(8);
        sandbox.awaitSaved("stock.xlsx", file -> {
            Map<String, SavedCell> cells = cellsOf(file);
            assertThat(cells).hasSize(6 * (ROWS + 1));
            assertThat(cells.keySet().stream().filter(name -> cells.get(name).bold()))
                    .containsExactlyInAnyOrder("A1", "B1", "C1", "D1", "E1", "F1");
            for (int row = 2; row <= ROWS + 1; row++) {
                int units = ROWS + 2 - row;
                int price = Integer.parseInt(cells.get("D" + row).value());
                assertThat(cells.get("C" + row).value()).isEqualTo("" + units);
                assertThat(cells.get("F" + row))
                        .isEqualTo(new SavedCell(false, "C" + row + "*D" + row, "" + units * price));
            }
        });
    }

    private static Map<String, SavedCell> cellsOf(Path workbook) {
        String styles = TaskSandbox.partOf(workbook, "xl/styles.xml");
        List<String> fonts = groups("<font>(.*?)</font>", styles);
        List<String> fontOfStyle = groups(
                "fontId=\"(\\d+)\"", groups("<cellXfs(.*?)</cellXfs>", styles).getFirst());
        return CELL.matcher(TaskSandbox.partOf(workbook, "xl/worksheets/sheet1.xml"))
                .results()
                .collect(Collectors.toMap(cell -> cell.group(1), cell -> {
                    String font = fonts.get(Integer.parseInt(fontOfStyle.get(Integer.parseInt(cell.group(2)))));
                    return new SavedCell(
                            font.contains("<b "), Objects.requireNonNullElse(cell.group(3), ""), cell.group(4));
                }));
    }

    private static List<String> groups(String regex, String xml) {
        return Pattern.compile(regex)
                .matcher(xml)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
