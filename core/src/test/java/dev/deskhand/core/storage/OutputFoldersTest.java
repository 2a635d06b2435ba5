package dev.deskhand.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFoldersTest {
    @TempDir
    Path workspace;

    @TempDir
    Path elsewhere;

    @Test
    void capturesAreOwnerOnlyAndIgnoredByGit() throws IOException {
        Path file = new OutputFolders(1000).save(workspace, "computer", ".png", new byte[] {1});
        assertThat(workspace.relativize(file).toString()).matches("\\.deskhand/out/computer/\\d{8}T\\d{9}Z-001\\.png");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
                .isEqualTo("rwx------");
        assertThat(workspace.resolve(".deskhand/out/.gitignore")).hasContent("*");
    }

    @Test
    void theOldestCapturesMakeRoomAndTheUsersFilesStay() throws IOException {
        var outputs = new OutputFolders(1000);
        Path own = Files.write(outputs.folder(workspace, "computer").resolve("notes.txt"), new byte[5000]);
        var saved = new ArrayList<Path>();
        for (int i = 0; i < 100; i++) {
            saved.add(outputs.save(workspace, "computer", ".png", new byte[50]));
            assertThat(saved.stream().filter(Files::exists).count()).isLessThanOrEqualTo(20);
        }
        assertThat(saved.subList(85, 100)).allMatch(Files::exists);
        assertThat(own).exists();
    }

    @Test
    void aLinkPlantedInTheRepositoryLeadsNowhere() throws IOException {
        Files.createSymbolicLink(workspace.resolve(".deskhand"), elsewhere);
        assertThatThrownBy(() -> new OutputFolders(1000).save(workspace, "computer", ".png", new byte[1]))
                .hasMessageContaining("symbolic link");
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void anAbsolutePathInsideTheWorkspaceIsTaken() {
        Path inside = workspace.resolve("shots/a.png");

        assertThat(WorkspacePath.forOutput(workspace, inside.toString(), List.of(".png")))
                .isEqualTo(inside);
        assertThatThrownBy(() -> WorkspacePath.forOutput(workspace, workspace + "/../a.png", List.of(".png")))
                .hasMessageContaining("outside the workspace");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/tmp/a.png", "../a.png", "a/../../a.png", "a.jpg", "link/a.png", "a\0.png"})
    void aPathThatLeavesTheWorkspaceOrHasAnotherEndingIsRefused(String path) throws IOException {
        Files.createSymbolicLink(workspace.resolve("link"), elsewhere);
        assertThatThrownBy(() -> WorkspacePath.forOutput(workspace, path, List.of(".png")))
                .hasMessageStartingWith("invalid_arguments");
    }
}
