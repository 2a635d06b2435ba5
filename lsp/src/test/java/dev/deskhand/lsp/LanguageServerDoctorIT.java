package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.KnownLanguageServers;
import dev.deskhand.lsp.catalogue.LspSettings;
import dev.deskhand.lsp.workspace.LanguageServerDoctor;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LanguageServerDoctorIT {
    @AutoClose
    private final LspTestProject project = new LspTestProject();

    @Test
    void aStubThatCannotStartAndAMissingServerEachComeWithTheirInstallCommand() throws IOException {
        Path stub = ScratchUser.write(
                project.scratch.root().resolve("bin/rust-analyzer"),
                "#!/bin/sh\necho \"error: Unknown binary\" >&2\nexit 1\n");
        Files.setPosixFilePermissions(stub, PosixFilePermissions.fromString("rwx------"));
        Caller caller = Caller.of(
                "user",
                project.scratch.workspace(),
                project.environment().with("PATH", stub.getParent().toString()));
        var known = new KnownLanguageServers(new LspSettings(Map.of()));

        List<DoctorFinding> findings = new LanguageServerDoctor(project.scratch.children(), LspTestProject.GENEROUS)
                .examine(known, caller, Deadline.after(Duration.ofMinutes(2)));

        assertThat(findings.stream().map(DoctorFinding::sentence))
                .anyMatch(line -> line.matches(
                        "lsp rust: .* cannot start: .*Unknown binary.*rustup component add rust-analyzer.*"))
                .anyMatch(line -> line.matches("lsp kotlin: .*brew install.*"));
        project.write("a.kt", "");
        ToolClient client = ToolClient.of(project.toolbox.connect(caller));
        assertThat(client.call("lsp_document_symbols", "{filePath: 'a.kt'}")
                        .failedWith("no_language_server")
                        .text())
                .contains("brew install");
    }
}
