package dev.deskhand.codex.judge;

import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.ModelChoice;
import dev.deskhand.codex.appserver.ThreadIsolation;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks in a thread that is never stored and has no shell, no MCP server and no environment. Its process ends with it. */
public record CodexJudge(ChildProcesses children) implements Judge {
    @Override
    public String ask(Question question, Deadline deadline) {
        Path workspace = question.caller().workspace();
        CodexInstallation codex = CodexInstallation.require(question.caller().environment(), Optional.empty());
        try (var server = AppServer.start(codex, workspace, children, deadline)) {
            ObjectNode config = ThreadIsolation.config(server, workspace, deadline)
                    .put("features.shell_tool", false)
                    .put("features.view_image", false);
            ObjectNode params = Json.object()
                    .put("cwd", workspace.toString())
                    .put("ephemeral", true)
                    .put("approvalPolicy", "never")
                    .put("sandbox", "read-only")
                    .put("developerInstructions", question.instructions())
                    .set("config", config);
            ModelChoice model = ThreadRequests.read(server, question.session(), deadline)
                    .map(ModelChoice::of)
                    .orElse(new ModelChoice("", "", ""))
                    .under(
                            Optional.ofNullable(question.model()).map(Role.Model::parse),
                            Optional.ofNullable(question.variant()));
            String thread = server.call("thread/start", model.applyTo(params), deadline)
                    .at("/thread/id")
                    .stringValue("");
            ThreadIsolation.verify(server, thread, deadline);
            var verdict = new Verdict(new CompletableFuture<>());
            server.listen(thread, verdict);
            server.call(
                    "turn/start",
                    ThreadRequests.turn(thread, Texts.wellFormed(question.prompt()))
                            .set("environments", Json.array()),
                    deadline);
            return deadline.await(verdict.answer(), "waiting for the judge");
        }
    }

    private record Verdict(CompletableFuture<String> answer) implements AppServer.Listener {
        @Override
        public void notified(String method, JsonNode params) {
            if (!method.equals("turn/completed")) {
                return;
            }
            JsonNode turn = params.path("turn");
            String text = ThreadRequests.lastAnswer(turn);
            if (turn.path("status").stringValue("").equals("completed") && !text.isBlank()) {
                answer.complete(text);
            } else {
                String why = turn.at("/error/message").stringValue("its turn ended without a message");
                lost(new Failure(
                        Code.CODEX_FAILED, "the judge gave no answer: " + Texts.cut(why, 300), "check its model"));
            }
        }

        @Override
        public void lost(Failure why) {
            answer.completeExceptionally(why);
        }
    }
}
