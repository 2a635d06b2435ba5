package dev.deskhand.acceptance.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.app.api.Deskhand;
import dev.deskhand.app.api.ToolInfo;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeskhandIT {
    private static final String JDK = System.getProperty("java.home") + "/bin/";
    private static final String JAR =
            SourceTree.root().resolve("target/dist/current/deskhand.jar").toString();

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void aProgramDrivesTheDisplayOfTheEnvironmentThatItGives() {
        TestDisplay display = TestDisplay.start(scratch);
        ProbeWindow probe = ProbeWindow.titled("Target").start(display);
        Deskhand deskhand = Deskhand.builder()
                .workspace(scratch.workspace())
                .environment(display.environment().variables())
                .tools("computer")
                .open();
        try (deskhand) {
            assertThat(deskhand.tools())
                    .extracting(ToolInfo::name)
                    .contains("computer_type")
                    .doesNotContain("batch");
            var _ = deskhand.submit("computer_type", Map.of("text", "one ", "window_id", probe.windowId()));
            ToolReply.of(deskhand.call("computer_type", "{\"text\": \"two\"}")).succeeded();
            probe.awaitText("one two");
            ToolReply.of(deskhand.call("computer_type", "{text")).failedWith("invalid_arguments");
        }
        assertThatThrownBy(() -> deskhand.call("computer_status", Map.of())).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void theJavadocIsComplete() {
        String sources = SourceTree.root().resolve("app/src/main/java").toString();
        scratch.run(
                scratch.environment(),
                JDK + "javadoc",
                "-Xdoclint:all",
                "-Werror",
                "-quiet",
                "-cp",
                JAR,
                "-sourcepath",
                sources,
                "-d",
                "api",
                "dev.deskhand.app.api");
        assertThat(scratch.workspace().resolve("api/dev/deskhand/app/api/Deskhand.html"))
                .exists();
    }
}
