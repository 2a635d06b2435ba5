package dev.deskhand.acceptance.tasks;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WaitToolIT {
    @AutoClose
    private static final TaskSandbox SANDBOX = new TaskSandbox();

    private static final SlowProgram PROGRAM = SlowProgram.start(SANDBOX, "waited", "");

    @Test
    void aWaitThatRunsOutStopsTheBatch() {
        String before = PROGRAM.log();
        for (String condition :
                List.of("selector: 'button[name=\"Never\"]'", "window: 'Never'", "window: 'waited', gone: true")) {
            ToolReply batch = SANDBOX.call(
                    "batch",
                    "{steps: [{tool: 'computer_wait', args: {" + condition + ", timeout_ms: 200}}, %s]}",
                    PROGRAM.pressing(SlowProgram.QUICK_WORK));

            assertThat(batch.failedWith("timeout").text()).contains("2. computer_key: skipped");
        }
        SANDBOX.call("computer_wait", "{}").failedWith("invalid_arguments");
        SANDBOX.ok("computer_wait", "{ms: 1}");
        assertThat(PROGRAM.log()).isEqualTo(before);
    }

    @Test
    void aWindowAndItsElementsAreAwaitedAsTheyComeAndGo() {
        ToolReply batch = SANDBOX.ok("batch", """
                {steps: [%s, {tool: 'computer_wait', args: {window: 'REPORT'}},
                  {tool: 'computer_wait', args: {selector: 'button[name="Dismiss"]'}},
                  {tool: 'computer_key', args: {keys: 'space'}},
                  {tool: 'computer_wait', args: {selector: 'button[name="Dismiss"]', gone: true, app_name: 'waited'}},
                  {tool: 'computer_wait', args: {window: 'report', gone: true}},
                  {tool: 'computer_windows', args: {app: 'report'}}]}""", PROGRAM.pressing(SlowProgram.REPORT_LATER));

        assertThat(batch.text()).contains("\"waited report\" is open", "button \"Dismiss\"", "No window matches");
    }

    @Test
    void textAndRestAreAwaitedWhileAProgramShowsItsProgress() {
        PROGRAM.press(SlowProgram.SHOW_PROGRESS);
        assertThat(SANDBOX.ok("computer_wait", "{text: 'all  copied'}").text()).contains("All copied");
        patiently().until(() -> PROGRAM.log().equals("copied "));

        PROGRAM.press(SlowProgram.SHOW_PROGRESS);
        SANDBOX.ok("computer_wait", "{idle: true}");
        assertThat(PROGRAM.log()).isEqualTo("copied copied ");
        SANDBOX.ok("computer_wait", "{text: 'Copying', gone: true}");
    }

    @Test
    void textInAProgramWithNoTreeIsRecognised() {
        long terminal = SANDBOX.launch(
                        "xterm",
                        "-fa",
                        "Monospace",
                        "-fs",
                        "14",
                        "-e",
                        "read x; sleep 0.5; echo build finished; read x")
                .number("window_id");

        ToolReply batch = SANDBOX.ok(
                "batch",
                "{steps: [{tool: 'computer_key', args: {keys: 'enter', window_id: %s}}, {tool: 'computer_wait', args: {text: 'build finished'}}]}",
                terminal);

        assertThat(batch.text()).contains("recognised from pixels");
        SANDBOX.ok("computer_window", "{window_id: %s, action: 'kill'}", terminal);
    }
}
