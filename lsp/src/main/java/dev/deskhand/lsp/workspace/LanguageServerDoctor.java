package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.InstallAdvice;
import dev.deskhand.lsp.catalogue.KnownLanguageServers;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.disk.LockedTempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Starts each installed server, since a program may be there and not work, as rustup's stubs do not. */
public record LanguageServerDoctor(ChildProcesses children, LspTimeouts timeouts) {
    public List<DoctorFinding> examine(KnownLanguageServers known, Caller caller, Deadline deadline) {
        var findings = new ArrayList<DoctorFinding>();
        // In an empty folder no server runs a project's build.
        try (var empty = LockedTempFolder.create()) {
            var workspace =
                    new LspWorkspace(Files.createDirectory(empty.path().resolve("project")), children, timeouts);
            try {
                known.installed(caller).stream()
                        .map(spec -> CompletableFuture.supplyAsync(
                                () -> start(workspace, spec.orSubstitute(caller), caller, deadline),
                                Thread::startVirtualThread))
                        .toList()
                        .forEach(finding -> findings.add(deadline.await(finding, "starting language servers")));
            } finally {
                workspace.close();
            }
        } catch (IOException e) {
            throw new Failure(Code.SERVER_FAILED, PrivateFiles.explain(e), "check the folder for temporary files", e);
        }
        var missing = new ArrayList<>(known.all());
        missing.removeAll(known.installed(caller));
        missing.removeIf(spec -> spec.beside()
                && !known.beside(
                                caller.workspace()
                                        .resolve("a." + spec.extensions().getFirst()),
                                caller.workspace())
                        .contains(spec));
        missing.forEach(spec -> findings.add(DoctorFinding.limited(
                "lsp " + spec.id(),
                spec.program() + " is not on PATH (needed only for that language)",
                InstallAdvice.of(spec.program()))));
        known.problems().forEach(problem -> findings.add(DoctorFinding.limited("lsp", problem, "complete that entry")));
        return findings;
    }

    private DoctorFinding start(LspWorkspace workspace, LanguageServerSpec spec, Caller caller, Deadline deadline) {
        String program = spec.find(caller).map(Path::toString).orElse(spec.program());
        try {
            // A broken installation exits at once, so there is no need to sit through a JVM's long start.
            Duration patience = timeouts.request().dividedBy(spec.program().matches("jdtls|kotlin.*") ? 10 : 3);
            var _ = workspace.slot(spec.id()).server(spec, caller, deadline.within(patience));
        } catch (Failure failure) {
            boolean projectHasTypeScript = failure.reason().contains("valid TypeScript installation")
                    && Files.isDirectory(caller.workspace().resolve("node_modules/typescript"));
            if (failure.code() == Code.TIMEOUT) {
                return DoctorFinding.ok(
                        "lsp " + spec.id(), program + " runs; it was not waited for until it was ready");
            } else if (!projectHasTypeScript) {
                return DoctorFinding.limited(
                        "lsp " + spec.id(),
                        program + " cannot start: " + failure.reason(),
                        InstallAdvice.of(spec.program()));
            }
        }
        return DoctorFinding.ok("lsp " + spec.id(), program);
    }
}
