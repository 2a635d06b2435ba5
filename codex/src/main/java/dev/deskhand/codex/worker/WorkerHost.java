package dev.deskhand.codex.worker;

import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.IsolatedThreads;
import dev.deskhand.codex.appserver.ModelChoice;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** The app-server and the sandboxed environment that the workers of one thread share. Any fault ends all of it. */
final class WorkerHost {
    /** What is ready once the host has started. */
    record Ready(AppServer server, ModelChoice parentModel) {}

    final CallingThread parent;
    final CodexSandbox sandbox;
    final CompletableFuture<Ready> ready = new CompletableFuture<>();

    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private final Cancellation starting = new Cancellation();
    private volatile Consumer<ObjectNode> toExecServer = _ -> {};

    /** Starts it on a thread that then owns its parts until it is lost or ended. */
    WorkerHost(CallingThread parent, CodexSandbox sandbox, WorkerPolicy policy, ChildProcesses children) {
        this.parent = parent;
        this.sandbox = sandbox;
        Thread.ofVirtual().name("codex-workers").start(() -> run(policy, children));
    }

    boolean isLost() {
        return lost.isDone();
    }

    /** It does not block. */
    void lose(String why) {
        lost.complete(why);
        starting.cancel(new Failure(Code.SANDBOX_FAILED, lost.join(), "mend that, then retry the node"));
    }

    /** Completes when all its processes have ended. */
    CompletableFuture<Boolean> end() {
        lose("Deskhand closed its connection to Codex");
        return gone;
    }

    private void run(WorkerPolicy policy, ChildProcesses children) {
        Path workspace = parent.caller().workspace();
        var deadline = Deadline.after(Duration.ofMinutes(1), starting);
        try (var socket = new ExecServerSocket(message -> toExecServer.accept(message), this::lose);
                var execServer = new SandboxedExecServer(sandbox, workspace, children, socket::send, this::lose);
                var server = AppServer.start(sandbox.codex(), workspace, children, deadline)) {
            toExecServer = request -> policy.refusal(request, CallPlace.of(parent.caller()))
                    .ifPresentOrElse(
                            why -> execServer.refuse(request, why.getMessage()), () -> execServer.accept(request));
            var _ = server.ended().thenAccept(failure -> lose(failure.reason()));
            new IsolatedThreads(server, workspace, deadline).useExecServer(socket.open(), socket.token);
            Optional<ModelChoice> stored = new ThreadRequests(server, deadline).modelOf(parent.id());
            ready.complete(new Ready(
                    server, stored.orElse(new ModelChoice("", parent.model().orElse(""), ""))));
            server.fail(lost.join());
        } catch (RuntimeException e) {
            lose(e instanceof Failure failure ? failure.reason() : e.toString());
            ready.completeExceptionally(e);
        } finally {
            gone.complete(true);
        }
    }
}
