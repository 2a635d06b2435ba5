package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;

@Tag("heavy")
class TerminalTaskIT {
    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @WholeTask
    void aCommandIsRunAndItsOutputReadFromPixels() {
        sandbox.launch("xterm", "-e", "env", "PS1=ready> ", "sh");

        String reply = sandbox.ok(
                        "batch", """
                {steps: [{tool: 'computer_wait', args: {text: 'ready>'}},
                  {tool: 'computer_type', args: {text: %s}},
                  {tool: 'computer_wait', args: {text: 'sum is 7006652'}},
                  {tool: 'computer_read', args: {}}]}""", "echo the sum is $((1234 * 5678)) | tee " + TaskSandbox.FOLDER + "/out\n")
                .text();

        sandbox.assertCallsAtMost(2);
        sandbox.awaitSaved("out", file -> assertThat(file).hasContent("the sum is 7006652"));
        assertThat(reply).contains("Recognised from the pixels", "\nthe sum is 7006652\n");
    }
}
