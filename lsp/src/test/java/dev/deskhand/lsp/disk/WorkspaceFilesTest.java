package dev.deskhand.lsp.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceFilesTest {
    @TempDir
    Path root;

    @Test
    void everyWriteIsInTheVeryNextLook() throws IOException {
        Path file = ScratchUser.write(root.resolve("a/b.txt"), "0");
        FileTime time = Files.getLastModifiedTime(file);
        try (var disk = new WorkspaceFiles(root)) {
            for (int round = 0; round < 2_000; round++) {
                long before = disk.moment();
                Files.setLastModifiedTime(Files.writeString(file, "" + round % 10), time);

                assertThat(disk.refresh()).containsExactly(new FileChange(file, FileChange.Kind.MODIFIED));
                assertThat(disk.changedAfter(file, before)).isTrue();
            }
            assertThat(disk.refresh()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void foldersThatComeMoveAndGoAreFollowed(boolean watching) throws IOException {
        try (var disk = new WorkspaceFiles(root, watching)) {
            ScratchUser.write(root.resolve("old/in/f"), "1");
            assertThat(look(disk)).containsExactlyInAnyOrder("CREATED old", "CREATED old/in", "CREATED old/in/f");

            Files.move(root.resolve("old"), root.resolve("new"));
            ScratchUser.write(root.resolve("old/g"), "1");
            assertThat(look(disk)).contains("DELETED old/in/f", "CREATED new/in/f", "CREATED old/g");

            ScratchUser.write(root.resolve("new/in/f"), "22");
            ScratchUser.write(root.resolve("old/g"), "22");
            assertThat(look(disk)).containsExactlyInAnyOrder("MODIFIED new/in/f", "MODIFIED old/g");

            LockedTempFolder.remove(root.resolve("new"));
            ScratchUser.write(root.resolve("new"), "a file now");
            assertThat(look(disk)).contains("DELETED new/in/f", "CREATED new");
        }
    }

    @Test
    void moreEventsThanTheWatcherKeepsLoseNothing() {
        try (var disk = new WorkspaceFiles(root)) {
            IntStream.range(0, 1_500).forEach(n -> ScratchUser.write(root.resolve("f" + n), ""));
            assertThat(disk.refresh()).hasSize(1_500);

            ScratchUser.write(root.resolve("f7"), "again");
            assertThat(look(disk)).containsExactly("MODIFIED f7");
        }
    }

    @Test
    void historyAndTheInsidesOfPackagesAreLeftOut() {
        ScratchUser.write(root.resolve(".git/HEAD"), "");
        ScratchUser.write(root.resolve("node_modules/old/index.js"), "");
        try (var disk = new WorkspaceFiles(root)) {
            ScratchUser.write(root.resolve(".git/HEAD"), "moved");
            ScratchUser.write(root.resolve("node_modules/added/index.js"), "");

            assertThat(look(disk)).containsExactly("CREATED node_modules/added");
        }
    }

    private List<String> look(WorkspaceFiles disk) {
        return disk.refresh().stream()
                .map(change -> change.kind() + " " + root.relativize(change.path()))
                .toList();
    }
}
