package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("heavy")
class ThunarTaskIT {
    @WholeTask
    void threeFilesAreDraggedIntoANewFolderAndOneIsRenamedByItsContextMenu() {
        try (var sandbox = new TaskSandbox()) {
            List.of("april", "june", "keep", "may").forEach(name -> sandbox.put("bills/" + name + ".txt", name));
            sandbox.launch("thunar", TaskSandbox.FOLDER + "/bills");
            sandbox.ok("batch", """
                    {steps: [
                      {tool: 'computer_act', args: {action: 'menu', path: ['View', 'List View']}},
                      {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Create Folder']}},
                      {tool: 'computer_act', args: {action: 'set_value', selector: 'dialog text_field', text: 'paid'}},
                      {tool: 'computer_act', args: {action: 'invoke', selector: "button[name='Create']"}},
                      {tool: 'computer_wait', args: {selector: "table_cell[name='paid'][selected='true']"}}]}""");
            sandbox.ok("batch", """
                    {steps: [
                      {tool: 'computer_act', args: {action: 'select', selector: "table_cell[name='april.txt']"}},
                      {tool: 'computer_act', args: {action: 'select', selector: "table_cell[name='may.txt']", add: true}},
                      {tool: 'computer_act', args: {action: 'select', selector: "table_cell[name='june.txt']", add: true}},
                      {tool: 'computer_drag',
                       args: {from_selector: "table_cell[name='june.txt']", to_selector: "table_cell[name='paid']"}},
                      {tool: 'computer_wait', args: {selector: "table_cell[name='april.txt'], table_cell[name='may.txt'], table_cell[name='june.txt']", gone: true}},
                      {tool: 'computer_act', args: {action: 'click', selector: "table_cell[name='paid']", clicks: 2}},
                      {tool: 'computer_wait', args: {selector: "table_cell[name='may.txt']"}}]}""");
            sandbox.ok("batch", """
                    {steps: [
                      {tool: 'computer_act', args: {action: 'menu', selector: "table_cell[name='may.txt']", path: ['Rename']}},
                      {tool: 'computer_act', args: {action: 'set_value', selector: 'dialog text_field', text: 'late.txt'}},
                      {tool: 'computer_act', args: {action: 'invoke', selector: "button[name='Rename']"}}]}""");
            sandbox.awaitSaved("bills/paid/late.txt", file -> assertThat(file).hasContent("may"));
            assertThat(sandbox.file("bills").toFile().list()).containsExactlyInAnyOrder("keep.txt", "paid");
            assertThat(sandbox.file("bills/paid").toFile().list())
                    .containsExactlyInAnyOrder("april.txt", "june.txt", "late.txt");
            sandbox.assertCallsAtMost(6);
        }
    }
}
