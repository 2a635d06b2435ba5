package dev.deskhand.lsp.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.FileChangeType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceFilesTest {
    @TempDir
    Path root;

    @Test
    void everyWriteIsInTheVeryNextRefresh() throws IOException {
        Path file = ScratchUser.write(root.resolve("a/b.txt"), "0");
        FileTime time = Files.getLastModifiedTime(file);
        try (var disk = new WorkspaceFiles(root)) {
            for (int round = 0; round < 2_000; round++) {
                long before = disk.moment();
                Files.setLastModifiedTime(Files.writeString(file, "" + round % 10), time);

                assertThat(disk.refresh()).isEqualTo(Map.of(file, FileChangeType.Changed));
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
            assertThat(changes(disk)).containsExactlyInAnyOrder("Created old", "Created old/in", "Created old/in/f");

            Files.move(root.resolve("old"), root.resolve("new"));
            ScratchUser.write(root.resolve("old/g"), "1");
            assertThat(changes(disk)).contains("Deleted old/in/f", "Created new/in/f", "Created old/g");

            ScratchUser.write(root.resolve("new/in/f"), "22");
            ScratchUser.write(root.resolve("old/g"), "22");
            assertThat(changes(disk)).containsExactlyInAnyOrder("Changed new/in/f", "Changed old/g");

            PrivateFiles.deleteTree(root.resolve("new"));
            ScratchUser.write(root.resolve("new"), "a file now");
            assertThat(changes(disk)).contains("Deleted new/in/f", "Changed new");
        }
    }

    @Test
    void moreEventsThanTheWatcherKeepsLoseNothing() {
        try (var disk = new WorkspaceFiles(root)) {
            IntStream.range(0, 1_500).forEach(n -> ScratchUser.write(root.resolve("f" + n), ""));
            assertThat(disk.refresh()).hasSize(1_500);

            ScratchUser.write(root.resolve("f7"), "again");
            assertThat(changes(disk)).containsExactly("Changed f7");
        }
    }

    @Test
    void historyAndTheInsidesOfPackagesAreLeftOut() {
        ScratchUser.write(root.resolve(".git/HEAD"), "");
        ScratchUser.write(root.resolve("node_modules/old/index.js"), "");
        try (var disk = new WorkspaceFiles(root)) {
            ScratchUser.write(root.resolve(".git/HEAD"), "moved");
            ScratchUser.write(root.resolve("node_modules/added/index.js"), "");

            assertThat(changes(disk)).containsExactly("Created node_modules/added");
        }
    }

    private List<String> changes(WorkspaceFiles disk) {
        return disk.refresh().entrySet().stream()
                .map(change -> change.getValue() + " " + root.relativize(change.getKey()))
                .toList();
    }
}
