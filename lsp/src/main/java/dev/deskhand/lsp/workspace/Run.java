package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Change;
import dev.deskhand.lsp.disk.Disk;
import dev.deskhand.lsp.disk.TemporaryFolder;
import dev.deskhand.lsp.server.Backlog;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.server.Server;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One attempt at running a server, on a thread of its own, so that no caller's cancellation spoils it for another. */
final class Run {
    private final ServerSpec spec;
    private final Disk disk;
    private final Backlog backlog = new Backlog();
    private final Instant since = Instant.now();
    private final Cancellation stopping = new Cancellation();
    private final CompletableFuture<Server> ready = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private volatile @Nullable Server server;

    /** Starts a process for a command whose placeholders are filled in. */
    interface Launcher {
        Server launch(List<String> arguments, Backlog backlog) throws IOException;
    }

    Run(ServerSpec spec, Disk disk) {
        this.spec = spec;
        this.disk = disk;
    }

    /** Starts once the run before has gone. A failed start is reported only when its process has gone too. */
    void start(CompletableFuture<?> predecessor, Launcher launcher) {
        Thread.ofVirtual().name("lsp-" + spec.id()).start(() -> {
            predecessor.join();
            Failure failure = new Failure(Code.CANCELLED, "the server was shut down", "repeat the call");
            boolean needsFolder = spec.command().stream().anyMatch(word -> word.contains(ServerSpec.DATA_FOLDER));
            try (var data = needsFolder ? TemporaryFolder.create() : null) {
                String folder = data == null ? "" : data.path().toString();
                List<String> arguments = spec.command().stream()
                        .skip(1)
                        .map(word -> word.replace(ServerSpec.DATA_FOLDER, folder))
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

    private void live(Server started) {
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

    ServerSpec spec() {
        return spec;
    }

    CompletableFuture<Server> ready() {
        return ready;
    }

    void note(List<Change> changes) {
        if (!gone.isDone()) {
            backlog.add(changes);
        }
    }

    Status.State state() {
        if (ready.isCompletedExceptionally()) {
            return Status.State.FAILED;
        } else if (stopping.reason().isPresent() && !gone.isDone()) {
            return Status.State.STOPPING;
        } else if (!ready.isDone()) {
            return Status.State.STARTING;
        }
        return ready.join().ended().reason().isPresent() ? Status.State.DEAD : Status.State.RUNNING;
    }

    Status status() {
        Status.State state = state();
        Server process = server;
        String detail = switch (state) {
            case STARTING, STOPPING -> "";
            case FAILED -> ((Failure) ready.exceptionNow()).reason();
            case DEAD -> ready.join().ended().reason().orElseThrow().reason();
            case RUNNING ->
                Arrays.stream(Feature.values())
                        .filter(ready.join()::offers)
                        .map(Feature::toString)
                        .collect(Collectors.joining(", "));
        };
        return new Status(spec.id(), state, process == null ? 0 : process.pid(), since, detail);
    }
}
