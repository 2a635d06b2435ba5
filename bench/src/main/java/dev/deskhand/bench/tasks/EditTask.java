package dev.deskhand.bench.tasks;

import static dev.deskhand.bench.tasks.TaskProduct.COMPUTER_USE;
import static dev.deskhand.bench.tasks.TaskProduct.DESKHAND;
import static dev.deskhand.bench.tasks.TaskProduct.XA11Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.List;

/** "In the note that Mousepad shows, move the meeting from Tuesday to Friday, and save." */
final class EditTask implements BenchmarkTask {
    private static final String BEFORE = "The budget meeting is on Tuesday at ten, in the small room.";
    private static final String AFTER = BEFORE.replace("Tuesday", "Friday");

    private final Path file;
    private final MousepadDesktop editor;

    EditTask(ScratchUser scratch) {
        file = ScratchUser.write(scratch.workspace().resolve("note.txt"), BEFORE);
        editor = new MousepadDesktop(scratch, file);
    }

    @Override
    public Environment environment() {
        return editor.environment();
    }

    @Override
    public List<Script> scripts() {
        return List.of(
                new Script(DESKHAND, this::deskhand),
                new Script(XA11Y, this::xa11y),
                new Script(COMPUTER_USE, this::computerUse));
    }

    @Override
    public void check() {
        assertThat(file).hasContent(AFTER);
    }

    /** The title has a star for as long as the text is not saved. */
    private void deskhand(TaskRun run) {
        run.call(DESKHAND, "computer_find", "{selector: 'text_area'}");
        run.sees(BEFORE);
        run.call(DESKHAND, "batch", """
            {steps: [{tool: 'computer_act', args: {action: 'set_value', ref: %s, text: %s}},
                     {tool: 'computer_key', args: {keys: ['ctrl', 's'], observe: 'changes'}}]}""", run.read("ref=(\\w+)] text_area"), AFTER);
        run.sees("\"" + file);
    }

    private void xa11y(TaskRun run) {
        run.call(XA11Y, "find", "{app: 'mousepad', selector: 'text_area'}");
        run.sees(BEFORE);
        run.call(XA11Y, "action", "{app: 'mousepad', selector: 'text_area', action: 'set-value', value: %s}", AFTER);
        run.call(XA11Y, "key", "{key: 's', held: ['Ctrl']}");
        run.lookFor("\"" + file, XA11Y, "find", "{app: 'mousepad', selector: %s}", "window[name^='/']");
    }

    private void computerUse(TaskRun run) {
        run.call(COMPUTER_USE, "computer", "{action: 'get_screenshot'}");
        run.call(COMPUTER_USE, "computer", "{action: 'key', text: 'ctrl+a'}");
        run.call(COMPUTER_USE, "computer", "{action: 'type', text: %s}", AFTER);
        run.call(COMPUTER_USE, "computer", "{action: 'key', text: 'ctrl+s'}");
        run.call(COMPUTER_USE, "computer", "{action: 'get_screenshot'}");
    }
}
