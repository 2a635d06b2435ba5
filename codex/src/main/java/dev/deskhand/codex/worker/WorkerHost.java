package dev.deskhand.codex.worker;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.ModelChoice;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The app-server and the sandboxed environment that the workers of one thread share. Any fault ends all of it. */
final class WorkerHost implements AutoCloseable {
    private static final String ENVIRONMENT = "deskhand-sandbox";

    /** What is ready once the host has started. */
    record Ready(AppServer server, ModelChoice parentModel) {}

    private final CallingThread parent;
    private final CodexSandbox sandbox;
    private final ChildProcesses children;
    private final CompletableFuture<Ready> ready = new CompletableFuture<>();
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private final Cancellation starting = new Cancellation();
    private volatile Consumer<ObjectNode> toExecutor = _ -> {};

    WorkerHost(CallingThread parent, CodexSandbox sandbox, ChildProcesses children) {
        this.parent = parent;
        this.sandbox = sandbox;
        this.children = children;
    }

    /** Starts it on a thread that then owns its parts until it is lost or closed. */
    WorkerHost start() {
        Thread.ofVirtual().name("codex-workers").start(this::run);
        return this;
    }

    CompletableFuture<Ready> ready() {
        return ready;
    }

    boolean isLost() {
        return lost.isDone();
    }

    /** Completes when all its processes have ended. */
    CompletableFuture<Boolean> gone() {
        return gone;
    }

    /** The only environment that a worker may have. */
    ArrayNode environments() {
        ArrayNode list = Json.array();
        list.addObject()
                .put("environmentId", ENVIRONMENT)
                .put("cwd", parent.caller().workspace().toString());
        return list;
    }

    boolean isOnlyEnvironmentOf(JsonNode thread) {
        return thread.path("environments").size() == 1
                && thread.at("/environments/0/environmentId").stringValue("").equals(ENVIRONMENT);
    }

    /** It does not block. */
    void lose(String why) {
        lost.complete(why);
        starting.cancel(new Failure(Code.SANDBOX_FAILED, lost.join(), "mend that, then retry the node"));
    }

    @Override
    public void close() {
        lose("Deskhand closed its connection to Codex");
    }

    private void run() {
        Path workspace = parent.caller().workspace();
        var deadline = Deadline.after(Duration.ofMinutes(1), starting);
        try (var socket = new ExecServerSocket(message -> toExecutor.accept(message), this::lose);
                var execServer = new SandboxedExecServer(sandbox, workspace, children, socket::send, this::lose);
                var server = AppServer.start(sandbox.codex(), workspace, children, deadline)) {
            toExecutor = execServer::accept;
            var _ = server.ended().thenAccept(failure -> lose(failure.reason()));
            server.call("environment/add", socket.open(ENVIRONMENT), deadline);
            server.call("environment/info", Json.object().put("environmentId", ENVIRONMENT), deadline);
            ModelChoice model = ThreadRequests.read(server, parent.id(), deadline)
                    .map(ModelChoice::of)
                    .orElseGet(() ->
                            new ModelChoice("", parent.turn().path("model").stringValue(""), ""));
            ready.complete(new Ready(server, model));
            server.fail(lost.join());
        } catch (RuntimeException e) {
            lose(e instanceof Failure failure ? failure.reason() : e.toString());
            ready.completeExceptionally(e);
        } finally {
            gone.complete(true);
        }
    }
}
