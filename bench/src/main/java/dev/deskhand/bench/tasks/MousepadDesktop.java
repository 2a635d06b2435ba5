package dev.deskhand.bench.tasks;

import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.time.Duration;

/** A 1080p desktop on which Mousepad shows one file and keeps its settings in another. */
final class MousepadDesktop {
    static final int SCREEN_WIDTH = 1920;

    private final ScratchUser scratch;
    private final TestDisplay display;

    MousepadDesktop(ScratchUser scratch, Path file) {
        this.scratch = scratch;
        display = TestDisplay.start(scratch, SCREEN_WIDTH, 1080);
        scratch.start(display.environment().with("GSETTINGS_BACKEND", "keyfile"), "mousepad", file.toString());
        try (McpProcess stagehand = McpProcess.deskhand(scratch, environment())) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> stagehand
                                    .call("computer_find", "{selector: %s}", "text_area[focused='true']")
                                    .metadata()
                                    .path("matches")
                                    .asInt(0)
                            > 0);
        }
    }

    Environment environment() {
        return display.environment();
    }

    Path settings() {
        return scratch.home().resolve(".config/glib-2.0/settings/keyfile");
    }

    String title() {
        return display.run("xdotool", "getactivewindow", "getwindowname");
    }
}
