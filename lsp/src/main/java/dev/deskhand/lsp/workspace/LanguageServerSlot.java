package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.InstallAdvice;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.FileChangeType;
import org.jspecify.annotations.Nullable;

/** The place of one language's server in a workspace. It holds one process at a time, and gives up on a broken one. */
final class LanguageServerSlot {
    final TrialGate gate = new TrialGate();

    private static final int MAX_FAILED_STARTS = 3;

    private final LspWorkspace workspace;

    private @Nullable LanguageServerRun run;
    /** How many starts failed in a row before the present one. */
    private int failedBefore;

    private boolean closed;

    LanguageServerSlot(LspWorkspace workspace) {
        this.workspace = workspace;
    }

    /** The running server, started if there is none or its configuration has changed. */
    LanguageServerProcess server(LanguageServerSpec spec, Caller caller, Deadline deadline) {
        LanguageServerRun current = current(spec, caller);
        try {
            return deadline.await(current.ready, "starting the " + spec.id() + " server");
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED || !current.ready.isDone()) {
                throw failure;
            }
            throw new Failure(
                    Code.SERVER_FAILED,
                    "during start-up " + failure.reason(),
                    "check that `" + String.join(" ", spec.orSubstitute(caller).command())
                            + "` runs in this workspace, or ask the user to " + InstallAdvice.of(spec.program()),
                    failure);
        }
    }

    /** A new process, however often starting has failed. */
    synchronized void restart(LanguageServerSpec spec, Caller caller) {
        var _ = replace(spec, caller, 0);
    }

    /** Stops this server, unless another call has replaced it already. */
    synchronized void retire(LanguageServerProcess outdated) {
        if (running().equals(Optional.of(outdated))) {
            var _ = stop();
        }
    }

    synchronized Optional<LanguageServerProcess> running() {
        return run != null && run.state() == LanguageServerStatus.State.RUNNING
                ? Optional.of(run.ready.join())
                : Optional.empty();
    }

    synchronized Optional<LanguageServerStatus> status() {
        return Optional.ofNullable(run).map(LanguageServerRun::status);
    }

    synchronized void note(Map<Path, FileChangeType> changes) {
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

    private synchronized LanguageServerRun current(LanguageServerSpec spec, Caller caller) {
        if (run == null || !run.spec.equals(spec)) {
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

    private LanguageServerRun replace(LanguageServerSpec spec, Caller caller, int failures) {
        if (closed) {
            throw new Failure(Code.CANCELLED, "the workspace's servers were shut down", "repeat the call");
        }
        LanguageServerSpec installed = spec.orSubstitute(caller);
        Path program = installed
                .find(caller)
                .orElseThrow(() -> new Failure(
                        Code.NO_LANGUAGE_SERVER,
                        "the " + spec.id() + " server, " + spec.program() + ", is not installed or not on PATH",
                        "ask the user to " + InstallAdvice.of(spec.program()) + ", or use a text search"));
        var next = new LanguageServerRun(spec, workspace);
        next.start(stop(), installed, program, caller);
        run = next;
        failedBefore = failures;
        return next;
    }

    private CompletableFuture<?> stop() {
        return run == null ? CompletableFuture.completedFuture(true) : run.stop();
    }
}
