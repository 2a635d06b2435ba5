package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.CodexTurn;
import dev.deskhand.codex.appserver.IsolatedThreads;
import dev.deskhand.codex.appserver.SandboxMode;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            CodexThread source = history.require(sessionId);
            String turn = boundary(history, source);
            SandboxMode mode = sandbox.modeIn(workspace);
            IsolatedThreads.Fork made = new IsolatedThreads(server, workspace, deadline).fork(source.id(), turn, mode);
            CodexThread fork = made.thread();
            return Result.of("Forked " + Texts.quote(source.title()) + " (" + source.id() + ") after turn " + turn
                            + ".\nNew session: " + Texts.quote(fork.title()) + " (" + fork.id() + "), created "
                            + UtcDates.show(fork.createdAt()) + "\nSandbox: " + mode.describe())
                    .with("session_id", fork.id())
                    .with("turn_id", turn)
                    .with("sandbox", made.sandbox());
        }
    }

    private String boundary(ThreadHistory history, CodexThread source) {
        List<CodexTurn> turns = history.requests.turns(source);
        if (turns.isEmpty()) {
            throw Failure.invalid("the session has no turn yet", "fork it once a turn has finished");
        }
        List<String> ids = turns.stream().map(CodexTurn::id).toList();
        String chosen = messageId == null
                ? ids.getLast()
                : ids.contains(messageId) ? messageId : turnEndingWith(messageId, history.messages(source));
        if (chosen.equals(ids.getLast()) && !turns.getLast().hasEnded()) {
            throw Failure.invalid(
                    "turn " + chosen + " is in progress, or never finished",
                    turns.size() == 1
                            ? "fork it once a turn has finished"
                            : "fork the turn before it, with message_id " + ids.get(ids.size() - 2));
        }
        return chosen;
    }

    private static String turnEndingWith(String id, Stream<SessionMessage> messages) {
        List<SessionMessage> from =
                messages.dropWhile(message -> !message.id().equals(id)).limit(2).toList();
        if (from.isEmpty()) {
            throw ThreadHistory.unknownMessage(id);
        }
        String turn = from.getFirst().turnId();
        if (from.size() > 1 && from.getLast().turnId().equals(turn)) {
            throw Failure.invalid(
                    "message " + Texts.quote(id) + " is not the last of its turn",
                    "fork the whole turn, with message_id " + turn);
        }
        return turn;
    }
}
