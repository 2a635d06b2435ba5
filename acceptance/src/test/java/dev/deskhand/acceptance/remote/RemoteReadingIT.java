package dev.deskhand.acceptance.remote;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Content read through a real executor. */
class RemoteReadingIT {
    @AutoClose
    private final ScratchUser far = new ScratchUser();

    @AutoClose
    private final ScratchUser near = new ScratchUser();

    @Test
    void cellsSelectionsAndPixelsAreReadFromAFarDesktop() {
        TestDisplay display = TestDisplay.start(far);
        try (var executor = ExecutorProcess.start(far, display.environment())) {
            near.configure(executor.configuration() + "  default_endpoint: " + executor.url() + "\n");
            McpProcess agent = McpProcess.deskhand(near, near.environment());
            String rows =
                    IntStream.rangeClosed(1, 300).mapToObj(row -> "crate" + row).collect(Collectors.joining(" "));
            try (var _ = display.start("sh", "-c", "exec zenity --list --title Stock --column Crate " + rows)) {
                agent.ok(
                        "computer_wait",
                        "{selector: %s, app_name: 'zenity', timeout_ms: 60000}",
                        "table_cell[name='crate2']");

                assertThat(agent.ok("computer_read", "{selector: 'table', range: 'A300', app_name: 'zenity'}")
                                .text())
                        .endsWith("Columns: A \"Crate\"\n300: crate300");
            }
            display.start(
                    "zenity", "--entry", "--title", "Order", "--text", "Delivery address", "--entry-text", "Harbour");
            agent.ok("computer_wait", "{window: 'Order', timeout_ms: 60000}");
            agent.ok("computer_act", "{action: 'select_text', text: 'Harb', timeout_ms: 60000}");

            assertThat(agent.ok("computer_read", "{selector: 'text_field'}").text())
                    .contains("Selected (4 characters): \"Harb\"")
                    .endsWith("\nHarbour");
            patiently()
                    .untilAsserted(() -> assertThat(agent.ok("computer_read", "{region: {x: 0, y: 0, w: 1280, h: 800}}")
                                    .text())
                            .contains("Recognised", "Delivery address"));
        }
    }
}
