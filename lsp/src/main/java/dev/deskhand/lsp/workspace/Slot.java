package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.Limits;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Change;
import dev.deskhand.lsp.disk.Disk;
import dev.deskhand.lsp.server.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The place of one language's server in a workspace. It holds one process at a time, and gives up on a broken one. */
final class Slot {
    private static final int MAX_FAILED_STARTS = 3;

    private final Path root;
    private final Disk disk;
    private final Children children;
    private final Limits limits;
    private @Nullable Run run;
    /** How many starts failed in a row before the present one. */
    private int failedBefore;

    private boolean closed;

    Slot(Path root, Disk disk, Children children, Limits limits) {
        this.root = root;
        this.disk = disk;
        this.children = children;
        this.limits = limits;
    }

    /** The running server, started if there is none or its configuration has changed. */
    Server server(ServerSpec spec, Caller caller, Deadline deadline) {
        return await(current(spec, caller), deadline);
    }

    /** A new process, however often starting has failed. */
    synchronized void restart(ServerSpec spec, Caller caller) {
        var _ = replace(spec, caller, 0);
    }

    /** Stops this server, unless another call has replaced it already. */
    synchronized void retire(Server outdated) {
        if (run != null && running().filter(outdated::equals).isPresent()) {
            var _ = run.stop();
        }
    }

    synchronized Optional<Server> running() {
        return run != null && run.state() == Status.State.RUNNING
                ? Optional.of(run.ready().join())
                : Optional.empty();
    }

    synchronized Optional<Status> status() {
        return Optional.ofNullable(run).map(Run::status);
    }

    synchronized void note(List<Change> changes) {
        if (run != null) {
            run.note(changes);
        }
    }

    void close() {
        CompletableFuture<?> gone;
        synchronized (this) {
            closed = true;
            gone = stop();
        }
        gone.join();
    }

    private synchronized Run current(ServerSpec spec, Caller caller) {
        if (run == null || !run.spec().equals(spec)) {
            return replace(spec, caller, 0);
        }
        return switch (run.state()) {
            case STARTING, RUNNING -> run;
            case STOPPING, DEAD -> replace(spec, caller, 0);
            case FAILED -> {
                if (failedBefore + 1 >= MAX_FAILED_STARTS) {
                    throw new Failure(
                            Code.SERVER_FAILED,
                            "after " + MAX_FAILED_STARTS + " failed starts no more are tried; the last time, "
                                    + run.status().detail(),
                            "mend that, then call lsp_restart_server with languageId " + spec.id());
                }
                yield replace(spec, caller, failedBefore + 1);
            }
        };
    }

    private Run replace(ServerSpec spec, Caller caller, int failures) {
        if (closed) {
            throw new Failure(Code.CANCELLED, "the workspace's servers were shut down", "repeat the call");
        }
        Path program = spec.find(caller)
                .orElseThrow(() -> new Failure(
                        Code.NO_LANGUAGE_SERVER,
                        "the " + spec.id() + " server, " + spec.program() + ", is not installed or not on PATH",
                        "ask the user to install it, or use a text search"));
        var next = new Run(spec, disk);
        next.start(stop(), (arguments, backlog) -> {
            List<String> command = Stream.concat(Stream.of(program.toString()), arguments.stream())
                    .toList();
            return new Server(spec, children.start(command, root, spec.environment(caller)), root, backlog, limits);
        });
        run = next;
        failedBefore = failures;
        return next;
    }

    private CompletableFuture<?> stop() {
        return run == null ? CompletableFuture.completedFuture(true) : run.stop();
    }

    private static Server await(Run run, Deadline deadline) {
        try {
            return deadline.await(run.ready(), "starting the " + run.spec().id() + " server");
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED || !run.ready().isDone()) {
                throw failure;
            }
            throw new Failure(
                    Code.SERVER_FAILED,
                    "during start-up " + failure.reason(),
                    "check that `" + String.join(" ", run.spec().command()) + "` runs in this workspace",
                    failure);
        }
    }
}
