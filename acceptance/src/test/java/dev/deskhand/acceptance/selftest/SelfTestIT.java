package dev.deskhand.acceptance.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestCompositor;
import dev.deskhand.testkit.TestDisplay;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SelfTestIT {
    private final ScratchUser scratch = new ScratchUser();

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void onX11EveryStepPassesAndTheReportKeepsTheClipboardToItself() {
        TestDisplay display = TestDisplay.start(scratch);
        McpProcess user = McpProcess.deskhand(scratch, display.environment());
        user.ok("computer_clipboard", "{text: 'private'}");

        String report = display.run(SourceTree.launcher().toString(), "doctor", "--self-test");

        assertThat(report)
                .contains("driver x11", "ok      Click", "ok      Typing beyond the layout", "ok      Clipboard")
                .doesNotContain("broken", "private");
    }

    @Test
    void aDesktopThatTakesNoInputFailsIt() {
        TestDisplay display = TestDisplay.start(scratch, TestDisplay.Option.NO_XTEST);

        ScratchUser.Ran ran =
                scratch.attempt(display.environment(), SourceTree.launcher().toString(), "doctor", "--self-test");

        assertThat(ran.code()).as(ran.output()).isEqualTo(1);
        assertThat(ran.output()).contains("broken", "XTEST").doesNotContain("ok      Click");
    }

    @Test
    void onSwayEveryStepPasses() {
        TestCompositor sway = TestCompositor.swayWithXwayland(scratch);

        ScratchUser.Ran ran =
                scratch.attempt(sway.environment(), SourceTree.launcher().toString(), "doctor", "--self-test");

        assertThat(ran.output())
                .contains(
                        "driver wayland-wlroots",
                        "ok      Windows",
                        "ok      Click",
                        "ok      Typing beyond the layout",
                        "ok      Clipboard")
                .doesNotContain("broken");
        assertThat(ran.code()).isZero();
    }
}
