package dev.deskhand.acceptance.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CliCommandsIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private ScratchUser.Ran deskhand(String... arguments) {
        return scratch.deskhand(scratch.environment(), arguments);
    }

    @Test
    void theDemoLeavesTheSavedFileAndAPicture() throws IOException {
        ScratchUser.Ran demo = deskhand("demo", "--out", "my pictures");
        assertThat(demo.code()).as(demo.toString()).isZero();
        assertThat(ImageIO.read(scratch.workspace()
                                .resolve("my pictures/demo.png")
                                .toFile())
                        .getWidth())
                .isEqualTo(800);
        try (Stream<Path> files = Files.walk(scratch.workspace())) {
            assertThat(files.filter(file -> file.endsWith("hello.txt")))
                    .singleElement()
                    .satisfies(saved -> assertThat(saved).content(UTF_8).contains("Привет, мир!", "你好，世界", "🙂"));
        }
    }

    @Test
    void theDoctorNamesWhatIsMissingAndFailsOnlyForWhatIsBroken() {
        ScratchUser.Ran bare = deskhand("doctor");
        assertThat(bare.output()).contains("DISPLAY", "To mend it");
        assertThat(bare.code()).isZero();

        Path file = scratch.configure("computer:\n  max_sesions: 3\n");
        ScratchUser.Ran broken = deskhand("doctor");
        assertThat(broken.output()).contains("broken  Configuration: " + file + " line 2", "max_sessions");
        assertThat(broken.code()).isOne();
    }

    @Test
    void aProjectsSettingsTakeEffectOnlyOnceItIsTrusted() {
        ScratchUser.write(
                scratch.workspace().resolve(".deskhand/config.json"), "{\"computer\": {\"sandbox_width\": 999}}");
        Supplier<String> plan = () -> McpProcess.deskhand(scratch, scratch.environment())
                .ok("computer_start", "{image: 'desktop', dry_run: true}")
                .text();

        ScratchUser.Ran unanswered = deskhand("trust");
        assertThat(unanswered.output()).contains("sandbox_width", "Not trusted");
        assertThat(plan.get()).contains("1280x800");
        assertThat(deskhand("trust", "--yes").code()).isZero();
        assertThat(plan.get()).contains("999x800");
        deskhand("trust", "--revoke");
        assertThat(plan.get()).contains("1280x800");
    }

    @Test
    void aWrongCommandLineIsExplainedOnStandardErrorAlone() {
        ScratchUser.Ran wrong = deskhand("mcp", "--sandbx");
        assertThat(wrong.code()).isEqualTo(2);
        assertThat(wrong.output()).isEmpty();
        assertThat(wrong.errors()).contains("--sandbox");
    }
}
