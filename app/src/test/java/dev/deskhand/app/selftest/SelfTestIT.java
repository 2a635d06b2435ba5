package dev.deskhand.app.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Repository;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.TestWine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SelfTestIT {
    private final Scratch scratch = new Scratch();

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void onX11EveryStepPassesAndTheReportKeepsTheClipboardToItself() {
        TestDisplay display = TestDisplay.start(scratch);
        McpProcess user = McpProcess.deskhand(scratch, display.environment());
        user.ok("computer_clipboard", "{text: 'private'}");

        String report = display.run(Repository.launcher().toString(), "doctor", "--self-test");

        assertThat(report)
                .contains("driver x11", "ok      Click", "ok      Typing beyond the layout", "ok      Clipboard")
                .doesNotContain("broken", "private");
    }

    @Test
    void aDesktopThatTakesNoInputFailsIt() {
        TestDisplay display = TestDisplay.start(scratch, TestDisplay.Option.NO_XTEST);

        Scratch.Ran ran =
                scratch.attempt(display.environment(), Repository.launcher().toString(), "doctor", "--self-test");

        assertThat(ran.code()).as(ran.output()).isEqualTo(1);
        assertThat(ran.output()).contains("broken", "XTEST").doesNotContain("ok      Click");
    }

    @Test
    @Tag("heavy")
    void onWindowsItPassesThroughTheLauncher() throws IOException {
        Path root = Files.createDirectories(scratch.root().resolve("a folder"));
        Files.copy(Repository.root().resolve("deskhand.cmd"), root.resolve("deskhand.cmd"));
        List<String> jars;
        try (Stream<Path> files = Files.list(Repository.root().resolve("target/dist/current/lib"))) {
            jars = files.map(TestWine::name).toList();
        }
        Path classPath = Scratch.write(root.resolve("class-path"), String.join(";", jars.subList(1, jars.size())));
        try (var wine = new TestWine(scratch)) {
            scratch.run(
                    wine.environment(),
                    "wine",
                    TestWine.jdk().resolve("bin/java.exe").toString(),
                    TestWine.name(Repository.root().resolve("scripts/lib/Assemble.java")),
                    TestWine.name(root.resolve("target/windows")),
                    TestWine.name(Repository.root().resolve("app/src/main/launch/jvm.options")),
                    jars.getFirst(),
                    TestWine.name(classPath));

            String report = scratch.run(
                    wine.environment(),
                    "wine",
                    "cmd",
                    "/c",
                    "call",
                    TestWine.name(root.resolve("deskhand.cmd")),
                    "doctor",
                    "--self-test");

            assertThat(report)
                    .contains(
                            "driver windows",
                            "ok      Click",
                            "ok      Typing beyond the layout",
                            "ok      Clipboard",
                            "limited Elements");
        }
    }
}
