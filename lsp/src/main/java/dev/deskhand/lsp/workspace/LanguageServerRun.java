package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.FileChange;
import dev.deskhand.lsp.disk.LockedTempFolder;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.server.FileChangeBacklog;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.LspFeature;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One attempt at running a server, on a thread of its own, so that no caller's cancellation spoils it for another. */
final class LanguageServerRun {
    private final LanguageServerSpec spec;
    private final WorkspaceFiles disk;
    private final FileChangeBacklog backlog = new FileChangeBacklog();
    private final Instant since = Instant.now();
    private final Cancellation stopping = new Cancellation();
    private final CompletableFuture<LanguageServerProcess> ready = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private volatile @Nullable LanguageServerProcess server;

    /** Starts a process for a command whose placeholders are filled in. */
    interface Launcher {
        LanguageServerProcess launch(List<String> arguments, FileChangeBacklog backlog) throws IOException;
    }

    LanguageServerRun(LanguageServerSpec spec, WorkspaceFiles disk) {
        this.spec = spec;
        this.disk = disk;
    }

    /** Starts once the run before has gone. A failed start is reported only when its process has gone too. */
    void start(CompletableFuture<?> predecessor, Launcher launcher) {
        Thread.ofVirtual().name("lsp-" + spec.id()).start(() -> {
            predecessor.join();
            Failure failure = new Failure(Code.CANCELLED, "the server was shut down", "repeat the call");
            boolean needsFolder =
                    spec.command().stream().anyMatch(word -> word.contains(LanguageServerSpec.DATA_FOLDER));
            try (var data = needsFolder ? LockedTempFolder.create() : null) {
                String folder = data == null ? "" : data.path().toString();
                List<String> arguments = spec.command().stream()
                        .skip(1)
                        .map(word -> word.replace(LanguageServerSpec.DATA_FOLDER, folder))
                        .toList();
                if (stopping.reason().isEmpty()) {
                    live(launcher.launch(arguments, backlog));
                }
            } catch (Failure e) {
                failure = e;
            } catch (IOException | RuntimeException e) {
                failure = new Failure(
                        Code.SERVER_FAILED, "cannot run " + spec.program() + ": " + e, "check its installation", e);
            } finally {
                gone.complete(true);
                ready.completeExceptionally(failure);
            }
        });
    }

    private void live(LanguageServerProcess started) {
        server = started;
        var over = new CompletableFuture<Boolean>();
        try (var _ = started.ended().onCancel(() -> over.complete(true));
                var _ = stopping.onCancel(started::abandon)) {
            started.initialize(disk);
            ready.complete(started);
            over.join();
        } finally {
            started.stop();
        }
    }

    /** Completes when the process has gone. */
    CompletableFuture<?> stop() {
        stopping.cancel();
        return gone;
    }

    LanguageServerSpec spec() {
        return spec;
    }

    CompletableFuture<LanguageServerProcess> ready() {
        return ready;
    }

    void note(List<FileChange> changes) {
        if (!gone.isDone()) {
            backlog.add(changes);
        }
    }

    LanguageServerStatus.State state() {
        if (ready.isCompletedExceptionally()) {
            return LanguageServerStatus.State.FAILED;
        } else if (stopping.reason().isPresent() && !gone.isDone()) {
            return LanguageServerStatus.State.STOPPING;
        } else if (!ready.isDone()) {
            return LanguageServerStatus.State.STARTING;
        }
        return ready.join().ended().reason().isPresent()
                ? LanguageServerStatus.State.DEAD
                : LanguageServerStatus.State.RUNNING;
    }

    LanguageServerStatus status() {
        LanguageServerStatus.State state = state();
        LanguageServerProcess process = server;
        String detail = switch (state) {
            case STARTING, STOPPING -> "";
            case FAILED -> ((Failure) ready.exceptionNow()).reason();
            case DEAD -> ready.join().ended().reason().orElseThrow().reason();
            case RUNNING ->
                Arrays.stream(LspFeature.values())
                        .filter(ready.join()::offers)
                        .map(LspFeature::toString)
                        .collect(Collectors.joining(", "));
        };
        return new LanguageServerStatus(spec.id(), state, process == null ? 0 : process.pid(), since, detail);
    }
}
