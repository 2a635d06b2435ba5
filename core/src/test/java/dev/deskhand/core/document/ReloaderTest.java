package dev.deskhand.core.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloaderTest {
    @TempDir
    Path folder;

    @Test
    void aValueIsMadeAgainOnlyWhenAFileThatItLookedForComesChangesOrGoes() throws IOException {
        Path file = folder.resolve("a");
        var reloader = new Reloader<String>((files, previous) ->
                previous.orElse("") + files.watch(file).toFile().length());

        assertThat(reloader.fresh()).isEqualTo("0");
        Files.writeString(folder.resolve("other"), "x");
        assertThat(reloader.fresh()).isEqualTo("0");
        Files.writeString(file, "x");
        assertThat(reloader.fresh()).isEqualTo("01");
        Files.writeString(file, "xx");
        assertThat(reloader.fresh()).isEqualTo("012");
        Files.delete(file);
        assertThat(reloader.fresh()).isEqualTo("0120");
    }

    @Test
    void aChangeToASharedFileCountsOnlyIfTheFollowedValueDiffers() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "x");
        var reloader = new Reloader<String>((files, previous) ->
                previous.orElse("") + files.follow(file, () -> file.toFile().length() / 3));

        assertThat(reloader.fresh()).isEqualTo("0");
        Files.writeString(file, "xx");
        assertThat(reloader.fresh()).isEqualTo("0");
        Files.writeString(file, "xxx");
        assertThat(reloader.fresh()).isEqualTo("01");
    }
}
