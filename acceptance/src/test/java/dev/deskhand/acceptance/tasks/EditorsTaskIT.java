package dev.deskhand.acceptance.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class EditorsTaskIT {
    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @WholeTask
    void aTextIsCopiedFromMousepadToFeatherPadAndSavedThroughItsFileChooser() {
        String notes =
                IntStream.range(0, 600).mapToObj("note %d: Grüße\n"::formatted).collect(Collectors.joining());
        long target = sandbox.launch("featherpad").number("window_id");
        sandbox.launch("mousepad", sandbox.put("notes.txt", notes));

        ToolReply chooser = sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'menu', path: ['Edit', 'Select All']}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['Edit', 'Copy']}},
                  {tool: 'computer_key', args: {keys: 'ctrl+v', window_id: %s}},
                  {tool: 'computer_wait', args: {text: 'note 599'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Save As']}}]}""", target);
        assertThat(chooser.text()).contains("text_field \"File name:\"");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'text_field[name="File name:"]', text: %s}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'dialog button[name="Save"]'}},
                  {tool: 'computer_wait', args: {window: 'copy.txt'}}]}""", TaskSandbox.FOLDER + "/copy.txt");

        sandbox.assertCallsAtMost(5);
        sandbox.awaitSaved("copy.txt", file -> assertThat(file).content(UTF_8).isEqualTo(notes));
    }
}
