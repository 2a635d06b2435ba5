package dev.deskhand.codex.judge;

import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.CodexTurn;
import dev.deskhand.codex.appserver.IsolatedThreads;
import dev.deskhand.codex.appserver.ModelChoice;
import dev.deskhand.codex.appserver.ThreadListener;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks in a thread that is never stored and has no shell, no MCP server and no environment. Its process ends with it. */
public record CodexJudge(ChildProcesses children) implements Judge {
    @Override
    public String ask(Question question, Deadline deadline) {
        Path workspace = question.caller().workspace();
        CodexInstallation codex = CodexInstallation.require(question.caller().environment(), Optional.empty());
        try (var server = AppServer.start(codex, workspace, children, deadline)) {
            ModelChoice model = new ThreadRequests(server, deadline)
                    .modelOf(question.session())
                    .orElse(new ModelChoice("", "", ""))
                    .under(
                            Optional.ofNullable(question.model()).map(Role.Model::parse),
                            Optional.ofNullable(question.variant()));
            var ended = new CompletableFuture<CodexTurn>();
            new IsolatedThreads(server, workspace, deadline)
                    .ask(question.instructions(), model, question.prompt(), event -> {
                        switch (event) {
                            case ThreadListener.TurnCompleted(CodexTurn turn) -> ended.complete(turn);
                            case ThreadListener.Lost(Failure why) -> ended.completeExceptionally(why);
                            case ThreadListener.TurnStarted _, ThreadListener.PlanUpdated _ -> {}
                        }
                    });
            CodexTurn turn = deadline.await(ended, "waiting for the judge");
            if (turn.status() != CodexTurn.Status.COMPLETED || turn.lastAnswer().isBlank()) {
                String why = turn.problem().orElse("its turn ended without a message");
                throw new Failure(
                        Code.CODEX_FAILED, "the judge gave no answer: " + Texts.cut(why, 300), "check its model");
            }
            return turn.lastAnswer();
        }
    }
}
