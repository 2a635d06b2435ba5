package dev.deskhand.acceptance.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel.Step;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PiScenarioIT extends AdapterScenario {
    @Override
    String host() {
        return "pi";
    }

    @Override
    Map<String, String> configure() {
        ScratchUser.write(scratch.home().resolve(".pi/agent/models.json"), """
                {"providers": {"mock": {"baseUrl": "%s", "api": "openai-completions", "apiKey": "unused",
                  "models": [{"id": "main", "input": ["text", "image"]}, {"id": "spare"}, {"id": "judge"}]}}}
                """.formatted(model.url()));
        ScratchUser.write(scratch.home().resolve(".pi/agent/settings.json"), """
                {"retry": {"maxRetries": 1, "baseDelayMs": 10, "provider": {"maxRetries": 0}}}""");
        return Map.of("PI_OFFLINE", "1");
    }

    @Test
    void whatPiHasRetriedIsNotRetriedAgain() {
        role(
                "hooks: {recovery: {session_error: {chain: [{strategy: retry}, {strategy: fallback_model, config: {model: mock/spare}}]}}}");
        var outage = new Step.Fail(500, "Internal server error");
        converse("Hello.", outage, outage, new Step.Say("The spare speaks."));

        assertThat(models()).containsExactly("main", "main", "spare");
    }

    @Test
    void piWorksOnWhenNoRuntimeCanStart() {
        role("");
        Environment usual = environment;
        environment = usual.with(
                "DESKHAND_DATA_DIR",
                ScratchUser.write(scratch.root().resolve("a-file"), "").toString());
        model.script(shell("echo tide-$((6*7))"), new Step.Say("Alone."));
        try {
            run("Hello.");
        } finally {
            environment = usual;
        }

        assertThat(model.requests().getLast().toString()).contains("tide-42").doesNotContain("computer_click");
    }

    @Override
    void run(String message) {
        try (JsonLinesTestProcess pi = start(message)) {
            Supplier<JsonNode> next = () -> pi.until("/type", "agent_settled", "extension_ui_request");
            for (JsonNode line = next.get(); !line.path("type").asString().equals("agent_settled"); line = next.get()) {
                if (line.path("method").asString("").equals("confirm")) {
                    boolean agrees = line.path("message").asString().contains("agreed");
                    pi.say("{type: 'extension_ui_response', id: %s, confirmed: %s}", line.path("id"), agrees);
                }
            }
        }
    }

    @Test
    void theUsersYesLetsACallThrough() {
        role("permission: {bash: ask}");

        converse("Try.", shell("mkdir agreed"), new Step.Say("Made."));

        assertThat(scratch.workspace().resolve("agreed")).exists();
    }

    @Override
    void runAndAbort(String message) {
        JsonLinesTestProcess pi = start(message);
        awaitFirstRequest();
        pi.say("{type: 'abort'}");
        pi.until("/type", "agent_settled");
    }

    @Override
    Step.Use shell(String command) {
        return new Step.Use("", "bash", TestArguments.of("{command: %s}", command));
    }

    @Override
    Step.Use create(Path file) {
        return new Step.Use("", "write", TestArguments.of("{path: %s, content: 'x'}", file.toString()));
    }

    @Override
    Step.Use edit(Path file, String from, String to) {
        return new Step.Use(
                "",
                "edit",
                TestArguments.of("{path: %s, edits: [{oldText: %s, newText: %s}]}", file.toString(), from, to));
    }

    private JsonLinesTestProcess start(String message) {
        String program = cached("hosts/pi/node_modules/.bin/pi").toString();
        var pi = new JsonLinesTestProcess(
                scratch.start(environment, node(), program, "--mode", "rpc", "--provider", "mock", "--model", "main"));
        pi.say("{type: 'prompt', message: %s}", message);
        return pi;
    }
}
