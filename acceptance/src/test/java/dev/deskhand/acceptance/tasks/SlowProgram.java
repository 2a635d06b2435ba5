package dev.deskhand.acceptance.tasks;

import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import tools.jackson.databind.JsonNode;

/** A running {@code slow.js}, which takes its time over the function keys and logs what it has done. */
record SlowProgram(TaskSandbox sandbox, String title, ToolReply launched) implements AutoCloseable {
    static final String SLOW_WORK = "f1";
    static final String QUICK_WORK = "f2";
    static final String TURN_RED = "f3";
    static final String FREEZE = "f4";
    static final String REPORT_LATER = "f5";
    static final String OPEN_MENU = "f6";
    static final String SHOW_PROGRESS = "f7";

    static SlowProgram start(TaskSandbox sandbox, String title, String opening) {
        if (!Files.exists(sandbox.file("slow.js"))) {
            sandbox.putResource("/tasks/slow.js");
        }
        return new SlowProgram(sandbox, title, sandbox.launch("gjs", "exchange/slow.js", title, opening));
    }

    long window() {
        return launched.number("window_id");
    }

    /** A batch's step that presses the key in its window. */
    JsonNode pressing(String key) {
        return TestArguments.of("{tool: 'computer_key', args: {keys: %s, window_id: %s}}", key, window());
    }

    void press(String key) {
        sandbox.ok("computer_key", "%s", pressing(key).path("args"));
    }

    String log() {
        try {
            return Files.readString(sandbox.file(title + ".log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        var _ = sandbox.call("computer_window", "{window_id: %s, action: 'kill'}", window());
    }
}
