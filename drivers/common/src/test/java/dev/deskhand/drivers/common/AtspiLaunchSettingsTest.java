package dev.deskhand.drivers.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AtspiLaunchSettingsTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private List<String> command(String... words) {
        return AtspiLaunchSettings.command(List.of(words), scratch.environment());
    }

    @Test
    void anElectronProgramIsKnownByItsFilesEvenThroughALinkToItsScript() throws IOException {
        ScratchUser.write(scratch.root().resolve("opt/editor/chrome_100_percent.pak"), "");
        Path script = ScratchUser.write(scratch.root().resolve("opt/editor/bin/editor"), "");
        String link = Files.createSymbolicLink(scratch.root().resolve("editor"), script)
                .toString();
        assertThat(command(link, "--", "a.txt")).containsExactly(link, "--force-renderer-accessibility", "--", "a.txt");
    }

    @Test
    void otherProgramsAndCommandsThatHaveTheFlagAreLeftAlone() {
        assertThat(command("sh", "chromium")).containsExactly("sh", "chromium");
        assertThat(command("chromium", "--force-renderer-accessibility=basic")).hasSize(2);
    }
}
