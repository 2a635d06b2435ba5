package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.ThreadIsolation;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code session_fork}. */
record SessionForkTool(
        @Arg(max = 200) String sessionId,

        @Arg(value = "A finished turn's id, or its last message's; default the latest", min = 0, max = 200) @Nullable
        String messageId) {

    /** The fork is made in a process of its own, since no other can continue a thread until its maker has gone. */
    Result run(Call call, ChildProcesses children) {
        CodexSandbox sandbox =
                CallingThread.of(call).orElseThrow(CodexSandbox::missing).sandbox();
        Path workspace = call.caller().workspace();
        Deadline deadline = call.deadline();
        try (var server = AppServer.start(sandbox.codex(), workspace, children, deadline)) {
            var history = new ThreadHistory(server, workspace, deadline);
            CodexSession source = history.require(sessionId);
            String turn = boundary(history, source);
            ForkSandboxMode mode = ForkSandboxMode.of(sandbox, workspace);
            ObjectNode params = ThreadRequests.named(source.id())
                    .put("cwd", workspace.toString())
                    .put("lastTurnId", turn)
                    .put("excludeTurns", true)
                    .put("deferGoalContinuation", true)
                    .set("config", ThreadIsolation.config(server, workspace, deadline));
            JsonNode made = server.call("thread/fork", mode.applyTo(params), deadline);
            var fork = new CodexSession(made.path("thread"));
            if (!mode.matches(made.path("sandbox"))) {
                server.call("thread/delete", ThreadRequests.named(fork.id()), deadline);
                throw new Failure(
                        Code.SANDBOX_FAILED,
                        "Codex gave the fork another sandbox than yours, so the fork was deleted",
                        "ask the user to fork it in Codex");
            }
            return Result.of("Forked " + Texts.quote(source.title()) + " (" + source.id() + ") after turn " + turn
                            + ".\nNew session: " + Texts.quote(fork.title()) + " (" + fork.id() + "), created "
                            + UtcDates.show(fork.created()) + "\nSandbox: " + mode.describe())
                    .with("session_id", fork.id())
                    .with("turn_id", turn)
                    .with("sandbox", made.path("sandbox"));
        }
    }

    private String boundary(ThreadHistory history, CodexSession source) {
        List<ThreadHistory.Turn> turns = history.turns(source);
        if (turns.isEmpty()) {
            throw Failure.invalid("the session has no turn yet", "fork it once a turn has finished");
        }
        ThreadHistory.Turn chosen = messageId == null
                ? turns.getLast()
                : named(turns, messageId).orElseGet(() -> endingWith(messageId, turns, history.messages(source)));
        if (!chosen.finished()) {
            throw Failure.invalid(
                    "turn " + chosen.id() + " is in progress, or never finished",
                    turns.size() == 1
                            ? "fork it once a turn has finished"
                            : "fork the turn before it, with message_id "
                                    + turns.get(turns.size() - 2).id());
        }
        return chosen.id();
    }

    private static ThreadHistory.Turn endingWith(
            String id, List<ThreadHistory.Turn> turns, Stream<SessionMessage> messages) {
        List<SessionMessage> from =
                messages.dropWhile(message -> !message.id().equals(id)).limit(2).toList();
        if (from.isEmpty()) {
            throw SessionDiffTool.unknownMessage(id);
        }
        String turn = from.getFirst().turnId();
        if (from.size() > 1 && from.getLast().turnId().equals(turn)) {
            throw Failure.invalid(
                    "message " + Texts.quote(id) + " is not the last of its turn",
                    "fork the whole turn, with message_id " + turn);
        }
        return named(turns, turn).orElseThrow(() -> SessionDiffTool.unknownMessage(id));
    }

    private static Optional<ThreadHistory.Turn> named(List<ThreadHistory.Turn> turns, String id) {
        return turns.stream().filter(turn -> turn.id().equals(id)).findFirst();
    }
}
