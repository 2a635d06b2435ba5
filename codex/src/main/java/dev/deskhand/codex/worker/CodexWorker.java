package dev.deskhand.codex.worker;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.AttemptCredentials;
import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.CodexTurn;
import dev.deskhand.codex.appserver.IsolatedThreads;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.appserver.ModelChoice;
import dev.deskhand.codex.appserver.ThreadListener;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.codex.graph.WorkerEnding;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** One attempt as one thread with one turn. All that it reports comes from its own thread, in order. */
final class CodexWorker implements WorkerLauncher.Worker, ThreadListener {
    private static final Duration LAUNCH_LIMIT = Duration.ofMinutes(2);

    private record End(WorkerEnding ending, String detail) {}

    private final WorkerHost host;
    private final WorkerPrompt prompt;
    private final WorkerLauncher.Report report;
    private final LiveThreads liveThreads;
    private final Lazy<WorkerTools> tools;
    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private final CompletableFuture<String> turn = new CompletableFuture<>();
    private final CompletableFuture<End> end = new CompletableFuture<>();
    private final List<CompletableFuture<?>> answers = new CopyOnWriteArrayList<>();
    private volatile String threadId = "";

    CodexWorker(WorkerHost host, WorkerPrompt prompt, WorkerLauncher.Report report, LiveThreads liveThreads) {
        this.host = host;
        this.prompt = prompt;
        this.report = report;
        this.liveThreads = liveThreads;
        tools = new Lazy<>(() -> new WorkerTools(prompt, report));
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
    public void on(Event event) {
        liveThreads.note(threadId, event);
        switch (event) {
            case TurnStarted(CodexTurn started) -> turn.complete(started.id());
            case TurnCompleted(CodexTurn ended) ->
                end.complete(
                        switch (ended.status()) {
                            case COMPLETED -> new End(WorkerEnding.COMPLETED, ended.lastAnswer());
                            case INTERRUPTED -> new End(WorkerEnding.INTERRUPTED, "its turn was interrupted");
                            case FAILED, IN_PROGRESS ->
                                new End(WorkerEnding.FAILED, ended.problem().orElse("its turn failed"));
                        });
            case Lost(Failure why) -> end.complete(new End(WorkerEnding.UNKNOWN, why.reason()));
            case PlanUpdated _ -> {}
        }
    }

    @Override
    public CompletableFuture<ToolAnswer> answer(ToolCall call) {
        if (end.isDone() || !call.turnId().equals(turn.getNow(null))) {
            return CompletableFuture.completedFuture(new ToolAnswer(false, "this turn is not running"));
        }
        var answer = CompletableFuture.supplyAsync(() -> tools.get().call(call), Thread::startVirtualThread);
        answers.removeIf(CompletableFuture::isDone);
        answers.add(answer);
        return answer;
    }

    private End launch() {
        var notStarted = new End(WorkerEnding.NOT_STARTED, "it was stopped before its turn began");
        var deadline = Deadline.after(LAUNCH_LIMIT);
        deadline.await(CompletableFuture.anyOf(host.ready, stop), "starting Codex");
        if (stop.isDone()) {
            return notStarted;
        }
        WorkerHost.Ready ready = host.ready.join();
        AppServer server = ready.server();
        var isolated = new IsolatedThreads(server, host.parent.caller().workspace(), deadline);
        var requests = new ThreadRequests(server, deadline);
        ModelChoice model =
                ready.parentModel().under(prompt.role().model(), prompt.role().variant());
        CodexThread thread = isolated.startWorker(
                prompt.instructions(tools.get().library()), model, tools.get().declarations());
        threadId = thread.id();
        try (var _ = server.listen(threadId, this)) {
            isolated.requireConfined(thread);
            return !report.threadStarted(threadId) || stop.isDone() ? notStarted : runTurn(isolated, requests);
        } finally {
            requests.release(threadId);
        }
    }

    /** From here on the turn may be running, so only Codex's own word, or the loss of Codex, ends the attempt. */
    private End runTurn(IsolatedThreads isolated, ThreadRequests requests) {
        var _ = stop.thenAcceptBoth(turn, (_, id) -> {
            if (!end.isDone()) {
                requests.interrupt(threadId, id);
            }
        });
        try {
            report.turnStarted(isolated.startWorkerTurn(threadId, prompt.task(), host.sandbox.hasNetwork()));
        } catch (Failure failure) {
            if (failure.code() == Code.CODEX_REFUSED) {
                throw failure;
            }
            host.lose(failure.reason());
        }
        return end.join();
    }
}
