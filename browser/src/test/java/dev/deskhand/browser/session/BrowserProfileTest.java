package dev.deskhand.browser.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.browser.engine.BrowserLaunch.Kind;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BrowserProfileTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aRefusedSecondUseLeavesTheProfileLockedForOtherProcesses(@TempDir Path home) throws IOException {
        var folders = new UserFolders(new Environment(Map.of("HOME", home.toString())));
        try (var first = BrowserProfile.open(folders, Kind.CHROMIUM, "work")) {
            assertThatThrownBy(() -> BrowserProfile.open(folders, Kind.CHROMIUM, "work"))
                    .hasMessageContaining("is in use");

            Object inode = Files.getAttribute(first.folder().resolveSibling(".chromium-work.lock"), "unix:ino");
            assertThat(Files.readString(Path.of("/proc/locks"))).contains(":" + inode + " ");
        }
    }
}
