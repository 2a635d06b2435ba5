package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("heavy")
class CalcCellsIT {
    @Test
    void cellsAreFilledEmptiedAndNeverCompletedFromTheirColumn() {
        try (var sandbox = new TaskSandbox()) {
            sandbox.launch("localc");
            sandbox.ok("computer_wait", "{selector: %s}", "table_cell[name='A1']");
            List.of("A1 Total", "A2 To", "A3 4", "A4 5", "B3:B4 =A3*2", "C900 far", "C1 gone", "C1 ")
                    .forEach(entry -> {
                        String[] parts = entry.split(" ", -1);
                        assertThat(sandbox.ok(
                                                "computer_act",
                                                "{action: 'set_value', range: %s, text: %s}",
                                                parts[0],
                                                parts[1])
                                        .text())
                                .contains("; verified");
                    });
            sandbox.call("computer_act", "{action: 'select', range: 'Total'}").failedWith("invalid_arguments");
            sandbox.ok("computer_act", "{action: 'menu', path: ['File', 'Save As']}");
            sandbox.ok(
                    "computer_act",
                    "{action: 'set_value', selector: %s, text: %s}",
                    "dialog text_field",
                    TaskSandbox.FOLDER + "/cells.ods");
            sandbox.ok("computer_act", "{action: 'invoke', selector: %s}", "button[name='Save']");
            sandbox.awaitSaved(
                    "cells.ods",
                    file -> assertThat(Pattern.compile("<text:p>(.*?)</text:p>")
                                    .matcher(TaskSandbox.partOf(file, "content.xml"))
                                    .results()
                                    .map(cell -> cell.group(1)))
                            .containsExactly("Total", "To", "4", "8", "5", "10", "far"));
        }
    }
}
