package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.LockedTempFolder;
import dev.deskhand.lsp.server.FileChangeNotifier;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.workspace.LanguageServerStatus.State;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.FileChangeType;
import org.jspecify.annotations.Nullable;

/** One attempt at running a server, on a thread of its own, so that no caller's cancellation spoils it for another. */
final class LanguageServerRun {
    final LanguageServerSpec spec;
    final CompletableFuture<LanguageServerProcess> ready = new CompletableFuture<>();

    private final LspWorkspace workspace;
    private final FileChangeNotifier notifier = new FileChangeNotifier();
    private final Instant since = Instant.now();
    private final Cancellation stopping = new Cancellation();

    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private volatile @Nullable LanguageServerProcess server;

    LanguageServerRun(LanguageServerSpec spec, LspWorkspace workspace) {
        this.spec = spec;
        this.workspace = workspace;
    }

    /** Starts once the run before has gone. A failed start is reported only when its process has gone too. */
    void start(CompletableFuture<?> predecessor, LanguageServerSpec installed, Path program, Caller caller) {
        Thread.ofVirtual().name("lsp-" + spec.id()).start(() -> {
            predecessor.join();
            Failure failure = new Failure(Code.CANCELLED, "the server was shut down", "repeat the call");
            try (var data = LockedTempFolder.create()) {
                String folder = data.path().toString();
                LanguageServerSpec adapted =
                        LanguageServerProcess.adapt(installed, workspace.root, spec.environment(caller), data.path());
                var command = new ArrayList<>(installed.command());
                command.replaceAll(word -> word.replace(LanguageServerSpec.DATA_FOLDER, folder));
                command.set(0, program.toString());
                if (stopping.reason().isEmpty()) {
                    ChildProcess child = workspace.children.start(command, workspace.root, adapted.environment(caller));
                    live(new LanguageServerProcess(adapted, child, workspace.root, notifier, workspace.timeouts));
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
            started.initialize(workspace.disk());
            ready.complete(started);
            // The first search needs to know, so the files are read while the server loads them too.
            Thread.ofPlatform()
                    .daemon()
                    .name("lsp-encodings")
                    .start(() -> workspace.disk().notUtf8(started::isSource));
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

    void note(Map<Path, FileChangeType> changes) {
        if (!gone.isDone()) {
            notifier.add(changes);
        }
    }

    State state() {
        if (ready.isCompletedExceptionally()) {
            return State.FAILED;
        } else if (stopping.reason().isPresent() && !gone.isDone()) {
            return State.STOPPING;
        } else if (!ready.isDone()) {
            return State.STARTING;
        }
        return ready.join().ended().reason().isPresent() ? State.DEAD : State.RUNNING;
    }

    LanguageServerStatus status() {
        State state = state();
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
