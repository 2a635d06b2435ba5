package dev.deskhand.bench.elements;

import static dev.deskhand.bench.elements.ElementsSuite.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Reading a spreadsheet, and the size of what is said of an edit and of a file chooser. */
final class ReadingBenchmark {
    private static final int COLUMNS = 5;
    private static final int FEW_ROWS = 300;
    private static final int MANY_ROWS = 3000;

    /** Prints the milliseconds that it takes to ask for each cell and its text in turn, once it has the table. */
    private static final String PLAIN_LOOP = """
            import pyatspi, sys, time
            def sheets(node):
                if node.getRole() == pyatspi.ROLE_TABLE:
                    yield node
                elif node.getRole() not in (pyatspi.ROLE_MENU_BAR, pyatspi.ROLE_TOOL_BAR):
                    for child in node:
                        yield from sheets(child)
            table = next(sheets(pyatspi.Registry.getDesktop(0))).queryTable()
            began = time.perf_counter()
            cells = [table.getAccessibleAt(row, column).queryText().getText(0, -1)
                     for row in range(int(sys.argv[1])) for column in range(int(sys.argv[2]))]
            print((time.perf_counter() - began) * 1000, cells[-1])
            """;

    private ReadingBenchmark() {}

    static void cells(ScratchUser scratch, BenchmarkReport report) {
        String rows = IntStream.rangeClosed(1, MANY_ROWS)
                .mapToObj("item%1$d,North,%1$d,7,end%1$d"::formatted)
                .collect(Collectors.joining("\n"));
        Path file = ScratchUser.write(scratch.workspace().resolve("stock.csv"), rows);
        try (TestDisplay display = TestDisplay.start(scratch, 1280, 800);
                McpProcess few = McpProcess.deskhand(scratch, display.environment());
                McpProcess many = McpProcess.deskhand(scratch, display.environment())) {
            display.start(
                    "env",
                    "SAL_USE_VCLPLUGIN=gtk3",
                    "localc",
                    "--norestore",
                    "--nologo",
                    "--infilter=CSV:44,34,76",
                    file.toString());
            few.ok("computer_wait", "{window: 'stock.csv', timeout_ms: 120000}");
            few.ok("computer_wait", "{selector: %s, app_name: 'soffice', timeout_ms: 120000}", "table_cell[name='A1']");
            JsonNode small = range(few, FEW_ROWS);
            JsonNode large = range(many, MANY_ROWS);
            Map<String, Double> times = new InterleavedTimer()
                    .lap("few", () -> InterleavedTimer.call(few, "computer_read", small))
                    .lap("plain", () -> plainLoop(display))
                    .medians(3, 7);
            Map<String, Double> growth = new InterleavedTimer()
                    .lap("few", () -> InterleavedTimer.call(few, "computer_read", small))
                    .lap("many", () -> InterleavedTimer.call(many, "computer_read", large))
                    .medians(0, 3);
            report.within(
                    "Read 1,500 cells of Calc",
                    time(times, "few"),
                    "a plain loop over AT-SPI",
                    time(times, "plain"),
                    0.5);
            report.within("Read 15,000 cells", time(growth, "many"), "1,500 cells", time(growth, "few"), 12);
            ElementsSuite.memory(few, "1,500 cells", many, report);
            edit(few, report);
        }
    }

    static void chooser(ScratchUser scratch, BenchmarkReport report) {
        IntStream.range(0, 8)
                .forEach(file -> ScratchUser.write(scratch.workspace().resolve("notes/day" + file + ".txt"), "text\n"));
        try (TestDisplay display = TestDisplay.start(scratch, 1280, 800);
                McpProcess deskhand = McpProcess.deskhand(scratch, display.environment())) {
            display.start(
                    "mousepad", scratch.workspace().resolve("notes/day0.txt").toString());
            deskhand.ok("computer_wait", "{window: 'day0.txt', timeout_ms: 60000}");
            deskhand.ok("computer_act", "{action: 'menu', path: ['File', 'Open'], timeout_ms: 60000}");
            deskhand.ok("computer_wait", "{selector: %s, timeout_ms: 60000}", "table_cell[name='day7.txt']");
            String outline = deskhand.ok("computer_observe", "{}").text();
            assertThat(outline).contains("day7.txt", "button \"Open\"");
            report.atMost("Outline of a file chooser with 8 files", outline.length(), "characters", "", 2499);
        }
    }

    private static JsonNode range(McpProcess deskhand, int rows) {
        String sheet = deskhand.ok("computer_find", "{selector: 'table', app_name: 'soffice'}")
                .metadata()
                .at("/elements/0/ref")
                .asString();
        JsonNode read = TestArguments.of("{ref: %s, range: %s, max_chars: 2000000}", sheet, "A1:E" + rows);
        assertThat(deskhand.ok("computer_read", "%s", read).text()).endsWith("| end" + rows);
        return read;
    }

    private static double plainLoop(TestDisplay display) {
        String[] said = display.run("/usr/bin/python3", "-c", PLAIN_LOOP, "" + FEW_ROWS, "" + COLUMNS)
                .strip()
                .split(" ", -1);
        assertThat(said[1]).isEqualTo("end" + FEW_ROWS);
        return Double.parseDouble(said[0]);
    }

    private static void edit(McpProcess deskhand, BenchmarkReport report) {
        for (JsonNode window : deskhand.ok("computer_windows", "{}").metadata().path("windows")) {
            if (!window.path("title").asString().contains("stock.csv")) {
                deskhand.ok(
                        "computer_window",
                        "{action: 'close', window_id: %s}",
                        window.path("id").asLong());
            }
        }
        deskhand.ok("computer_act", "{action: 'select', range: 'C3', timeout_ms: 60000}");
        String reply = deskhand.ok("computer_type", "{text: '99\\n', observe: 'changes', timeout_ms: 60000}")
                .text();
        assertThat(reply).contains("C3=\"99\"");
        report.atMost("Edit a cell with observe: changes", reply.length(), "characters", "", 499);
    }
}
