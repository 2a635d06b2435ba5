package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs of each toolkit start in the sandbox, and have a tree there. */
@Tag("heavy")
class ProgramsInSandboxIT {
    @ParameterizedTest
    @CsvSource({
        "gimp, menu[name='Filters']",
        "thunar, menu[name='Bookmarks']",
        "featherpad, text_area",
        "firefox-esr, toolbar[name='Navigation']",
        "localc, menu[name='Sheet']",
        "java exchange/Booking.java out, button[name='New booking']"
    })
    void theLaunchReturnsTheMainWindowWithItsElements(String command, String selector) {
        try (var sandbox = new TaskSandbox()) {
            sandbox.putResource("/tasks/Booking.java");
            long window = sandbox.launch(command.split(" ")).number("window_id");

            ToolReply found =
                    sandbox.ok("computer_find", "{selector: %s, window_id: %s, timeout_ms: 60000}", selector, window);

            assertThat(found.number("matches")).as(found.text()).isPositive();
        }
    }
}
