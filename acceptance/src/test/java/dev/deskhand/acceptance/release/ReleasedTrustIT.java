package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Version 0.1.0 trusted the fixture's project, whose files spell values in every way that could change a digest. */
class ReleasedTrustIT {
    private static final Path RELEASED = SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/trust");
    private static final String RELEASED_WORKSPACE = "/tmp/release-trust/work";

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Path project = scratch.workspace().resolve(".deskhand");

    @BeforeEach
    void restore() throws IOException {
        Path files = RELEASED.resolve("project");
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                ScratchUser.write(project.resolve(files.relativize(file)), Files.readString(file));
            }
        }
        // As it was saved when it was trusted.
        ScratchUser.write(project.resolve("roles/builder/hooks/windows.ps1"), "\uFEFFWrite-Output \"ä\"\r\n");
        var homes = new UserFolders(scratch.environment());
        Files.createDirectories(homes.data());
        Files.copy(RELEASED.resolve("state.db"), new StateDatabase(homes).file());
        new StateDatabase(homes)
                .update(
                        "UPDATE trusted_workspace SET workspace = replace(workspace, ?, ?)",
                        RELEASED_WORKSPACE,
                        scratch.workspace().toRealPath().toString());
    }

    @Test
    void theSettingsTheHooksAndTheRoleAreStillTrusted() {
        ScratchUser.Ran ran = scratch.deskhand(scratch.environment(), "trust");

        assertThat(ran.output().lines().filter(line -> line.startsWith(project.toString())))
                .containsExactly(
                        project + "/config.json already has:",
                        project + "/roles/builder already has:",
                        project + " already has:");
        assertThat(ran.code()).isZero();
    }

    @Test
    void anEditToAnImportedModuleEndsOnlyTheRolesTrust() {
        ScratchUser.write(project.resolve("roles/builder/hooks/reason.js"), "export const reason = 1;\n");

        assertThat(scratch.deskhand(scratch.environment(), "trust").output())
                .contains(project + "/config.json already has:", project + "/roles/builder asks for:");
    }
}
