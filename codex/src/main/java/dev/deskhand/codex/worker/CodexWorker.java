package dev.deskhand.codex.worker;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.appserver.ThreadIsolation;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.codex.graph.WorkerEnding;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.identity.AttemptCredentials;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One attempt as one thread with one turn. All that it reports comes from its own thread, in order. */
final class CodexWorker implements WorkerLauncher.Worker, AppServer.Listener {
    private static final Duration LAUNCH_LIMIT = Duration.ofMinutes(2);

    private record End(WorkerEnding ending, String detail) {}

    private final WorkerHost host;
    private final WorkerPrompt prompt;
    private final WorkerLauncher.Report report;
    private final LiveThreads owned;
    private final Lazy<WorkerTools> face;
    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private final CompletableFuture<String> turn = new CompletableFuture<>();
    private final CompletableFuture<End> end = new CompletableFuture<>();
    private final List<CompletableFuture<?>> answers = new CopyOnWriteArrayList<>();
    private volatile String threadId = "";

    CodexWorker(WorkerHost host, WorkerPrompt prompt, WorkerLauncher.Report report, LiveThreads owned) {
        this.host = host;
        this.prompt = prompt;
        this.report = report;
        this.owned = owned;
        face = new Lazy<>(() -> new WorkerTools(prompt, report));
    }

    void run() {
        End result;
        try {
            result = launch();
        } catch (Failure failure) {
            result = new End(WorkerEnding.LAUNCH_FAILED, failure.reason());
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(CodexWorker.class).error("A worker's launch failed unexpectedly", bug);
            result = new End(WorkerEnding.LAUNCH_FAILED, "a fault in Deskhand; its log has the details");
        }
        // An outcome that is just being stored must not be overtaken by the end of its turn.
        var _ = Deadline.after(Duration.ofSeconds(1))
                .completes(CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new)));
        report.ended(result.ending(), AttemptCredentials.hidden(result.detail()));
    }

    @Override
    public void interrupt() {
        stop.complete(true);
    }

    @Override
    public void notified(String method, JsonNode params) {
        owned.note(threadId, method, params);
        JsonNode described = params.path("turn");
        if (method.equals("turn/started")) {
            turn.complete(described.path("id").stringValue(""));
        } else if (method.equals("turn/completed")) {
            end.complete(
                    switch (described.path("status").stringValue("")) {
                        case "completed" -> new End(WorkerEnding.COMPLETED, ThreadRequests.lastAnswer(described));
                        case "interrupted" -> new End(WorkerEnding.INTERRUPTED, "its turn was interrupted");
                        default ->
                            new End(
                                    WorkerEnding.FAILED,
                                    described.at("/error/message").stringValue("its turn failed"));
                    });
        }
    }

    /** Only its own tools are answered. Requests for approval or input are refused. */
    @Override
    public Optional<CompletableFuture<JsonNode>> asked(String method, JsonNode params) {
        if (!method.equals("item/tool/call")) {
            return Optional.empty();
        } else if (end.isDone() || !params.path("turnId").stringValue("").equals(turn.getNow(null))) {
            return Optional.of(
                    CompletableFuture.completedFuture(WorkerTools.answer(false, "this turn is not running")));
        }
        CompletableFuture<JsonNode> answer = CompletableFuture.supplyAsync(
                () -> face.get().call(params.path("tool").stringValue(""), params.path("arguments")),
                Thread::startVirtualThread);
        answers.removeIf(CompletableFuture::isDone);
        answers.add(answer);
        return Optional.of(answer);
    }

    @Override
    public void lost(Failure why) {
        owned.forget(threadId);
        end.complete(new End(WorkerEnding.UNKNOWN, why.reason()));
    }

    private End launch() {
        var notStarted = new End(WorkerEnding.NOT_STARTED, "it was stopped before its turn began");
        var deadline = Deadline.after(LAUNCH_LIMIT);
        deadline.await(CompletableFuture.anyOf(host.ready(), stop), "starting Codex");
        if (stop.isDone()) {
            return notStarted;
        }
        AppServer server = host.ready().join().server();
        JsonNode thread = server.call("thread/start", threadParams(server, deadline), deadline)
                .path("thread");
        threadId = thread.path("id").stringValue("");
        try (var _ = server.listen(threadId, this)) {
            if (!host.isOnlyEnvironmentOf(thread)) {
                throw new Failure(
                        Code.SANDBOX_FAILED, "Codex did not confine the thread to the sandbox", "update Codex");
            }
            ThreadIsolation.verify(server, threadId, deadline);
            return !report.threadStarted(threadId) || stop.isDone() ? notStarted : runTurn(server, deadline);
        } finally {
            var _ = server.send("thread/backgroundTerminals/clean", ThreadRequests.named(threadId));
            var _ = server.send("thread/unsubscribe", ThreadRequests.named(threadId));
        }
    }

    private ObjectNode threadParams(AppServer server, Deadline deadline) {
        ObjectNode params = Json.object()
                .put("cwd", prompt.workspace().toString())
                .put("approvalPolicy", "never")
                .put("developerInstructions", prompt.instructions(face.get().library()))
                .set("config", ThreadIsolation.config(server, prompt.workspace(), deadline))
                .set("dynamicTools", face.get().declarations())
                .set("environments", host.environments());
        return host.ready()
                .join()
                .parentModel()
                .under(prompt.role().model(), prompt.role().variant())
                .applyTo(params);
    }

    /** From here on the turn may be running, so only Codex's own word, or the loss of Codex, ends the attempt. */
    private End runTurn(AppServer server, Deadline deadline) {
        ObjectNode params = ThreadRequests.turn(threadId, prompt.task()).set("environments", host.environments());
        params.putObject("sandboxPolicy")
                .put("type", "externalSandbox")
                .put("networkAccess", prompt.sandbox().hasNetwork() ? "enabled" : "restricted");
        var _ = stop.thenAcceptBoth(turn, (_, id) -> {
            if (!end.isDone()) {
                var _ = server.send(
                        "turn/interrupt", ThreadRequests.named(threadId).put("turnId", id));
            }
        });
        try {
            report.turnStarted(
                    server.call("turn/start", params, deadline).at("/turn/id").stringValue(""));
        } catch (Failure failure) {
            if (failure.code() == Code.CODEX_REFUSED) {
                throw failure;
            }
            host.lose(failure.reason());
        }
        return end.join();
    }
}
