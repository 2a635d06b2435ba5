package dev.deskhand.acceptance.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;

@Tag("heavy")
class SwingTaskIT {
    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @WholeTask
    void aDialogIsFilledIn() {
        sandbox.launch("java", sandbox.putResource("/tasks/Booking.java"), TaskSandbox.FOLDER + "/booking.txt");

        ToolReply dialog = sandbox.ok("batch", """
                {steps: [{tool: 'computer_wait', args: {selector: 'button[name="New booking"]'}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="New booking"]'}},
                  {tool: 'computer_wait', args: {window: 'Booking details'}},
                  {tool: 'computer_observe', args: {}}]}""");
        assertThat(dialog.text()).contains("combo_box \"Room\" value=\"Single\"");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'text_field[name="Guest"]', text: 'Zoë Ng'}},
                  {tool: 'computer_act', args: {action: 'set_value', selector: 'spin_button[name="Nights"]', text: '4'}},
                  {tool: 'computer_act', args: {action: 'set_value', selector: 'combo_box[name="Room"]', text: 'Suite'}},
                  {tool: 'computer_act', args: {action: 'set_value', selector: 'check_box[name="Breakfast"]', text: 'on'}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="OK"]'}}]}""");

        sandbox.assertCallsAtMost(3);
        sandbox.awaitSaved(
                "booking.txt", file -> assertThat(file).content(UTF_8).isEqualTo("Zoë Ng|4|Suite|true"));
    }
}
