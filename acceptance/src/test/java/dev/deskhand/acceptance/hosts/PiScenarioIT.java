package dev.deskhand.acceptance.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.ScriptedModel.Step;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PiScenarioIT extends AdapterScenario {
    @Override
    String host() {
        return "pi";
    }

    @Override
    Map<String, String> configure() {
        Scratch.write(scratch.home().resolve(".pi/agent/models.json"), """
                {"providers": {"mock": {"baseUrl": "%s", "api": "openai-completions", "apiKey": "unused",
                  "models": [{"id": "main", "input": ["text", "image"]}, {"id": "spare"}, {"id": "judge"}]}}}
                """.formatted(model.url()));
        Scratch.write(scratch.home().resolve(".pi/agent/settings.json"), """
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
        Environment usual = environment;
        environment = usual.with(
                "DESKHAND_DATA_DIR",
                Scratch.write(scratch.root().resolve("a-file"), "").toString());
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
        try (Talk pi = start(message)) {
            pi.until("/type", "agent_settled");
        }
    }

    @Override
    void runAndAbort(String message) {
        Talk pi = start(message);
        awaitFirstRequest();
        pi.say("{type: 'abort'}");
        pi.until("/type", "agent_settled");
    }

    @Override
    Step.Use shell(String command) {
        return new Step.Use("", "bash", Arguments.of("{command: %s}", command));
    }

    @Override
    Step.Use create(Path file) {
        return new Step.Use("", "write", Arguments.of("{path: %s, content: 'x'}", file.toString()));
    }

    @Override
    Step.Use edit(Path file, String from, String to) {
        return new Step.Use(
                "", "edit", Arguments.of("{path: %s, edits: [{oldText: %s, newText: %s}]}", file.toString(), from, to));
    }

    private Talk start(String message) {
        String program = cached("hosts/pi/node_modules/.bin/pi").toString();
        var pi = new Talk(
                scratch.start(environment, node(), program, "--mode", "rpc", "--provider", "mock", "--model", "main"));
        pi.say("{type: 'prompt', message: %s}", message);
        return pi;
    }
}
