package dev.deskhand.bench.tasks;

import static dev.deskhand.bench.tasks.TaskProduct.COMPUTER_USE;
import static dev.deskhand.bench.tasks.TaskProduct.DESKHAND;
import static dev.deskhand.bench.tasks.TaskProduct.XA11Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import java.util.List;

/** "In Mousepad's preferences, turn on line numbers and, on the Editor tab, automatic indentation." */
final class SettingsTask implements BenchmarkTask {
    private static final String ITEM = "menu_item[name*='preferences']";
    private static final String NUMBERS = "check_box[name*='line numbers']";
    private static final String INDENTATION = "check_box[name*='automatic ind']";
    private static final String TAB = "tab[name='Editor']";

    private final MousepadDesktop editor;

    SettingsTask(ScratchUser scratch) {
        editor = new MousepadDesktop(
                scratch, ScratchUser.write(scratch.workspace().resolve("note.txt"), "A note."));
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
        assertThat(editor.settings()).content().contains("show-line-numbers=true", "auto-indent=true");
    }

    private void deskhand(TaskRun run) {
        run.call(DESKHAND, "computer_find", "{selector: %s}", ITEM);
        run.call(DESKHAND, "batch", """
            {steps: [{tool: 'computer_act', args: {action: 'invoke', ref: %s}},
                     {tool: 'computer_find', args: {selector: %s, timeout_ms: 5000}}]}""", run.read("ref=(\\w+)] menu_item"), NUMBERS + "," + INDENTATION);
        run.call(
                DESKHAND,
                "batch",
                """
            {steps: [{tool: 'computer_act', args: {action: 'toggle', ref: %s}},
                     {tool: 'computer_act', args: {action: 'toggle', ref: %s}}]}""",
                run.read("ref=(\\w+)] check_box \"Show line"),
                run.read("ref=(\\w+)] check_box \"Enable automatic"));
        run.read("(?s)( verified.* verified)");
    }

    private void xa11y(TaskRun run) {
        run.call(XA11Y, "find", "{app: 'mousepad', selector: %s}", ITEM);
        run.sees("Preferences");
        act(run, "press", ITEM);
        lookAtBoxes(run, "Show line numbers.*Enable automatic indentation");
        act(run, "toggle", NUMBERS);
        act(run, "toggle", INDENTATION);
        lookAtBoxes(run, "\"checked\":\"on\".*\"checked\":\"on\"");
    }

    private static void lookAtBoxes(TaskRun run, String pattern) {
        run.lookFor(pattern, XA11Y, "find", "{app: 'mousepad', selector: %s}", NUMBERS + "," + INDENTATION);
    }

    private static void act(TaskRun run, String action, String selector) {
        run.call(XA11Y, "action", "{app: 'mousepad', action: %s, selector: %s}", action, selector);
    }

    private void computerUse(TaskRun run) {
        for (List<String> view :
                List.of(List.of("*[name='Edit']"), List.of(ITEM), List.of(NUMBERS, TAB), List.of(INDENTATION))) {
            run.call(COMPUTER_USE, "computer", "{action: 'get_screenshot'}");
            view.forEach(control -> run.call(
                    COMPUTER_USE,
                    "computer",
                    "{action: 'left_click', coordinate: %s}",
                    run.spot(control, MousepadDesktop.SCREEN_WIDTH)));
        }
        run.call(COMPUTER_USE, "computer", "{action: 'get_screenshot'}");
    }
}
