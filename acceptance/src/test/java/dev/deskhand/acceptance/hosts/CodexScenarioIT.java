package dev.deskhand.acceptance.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel.Step;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Codex gives no event for a failed edit or model request, so those steps are left out. */
class CodexScenarioIT extends HostScenario {
    @Test
    void theJudgeDecidesInAThreadOfItsOwn() {
        role("copilot: {enabled: true, llm: {role: keeper--referee, max_verdict_timeout_ms: 60000}}");
        List<String> sent = converse(
                "Sweep.",
                new Step.Say("Shall I do the stairs too?"),
                new Step.Say("{\"advance\": true, \"replyText\": \"Yes, the stairs too.\"}"),
                new Step.Say("All swept."),
                new Step.Say("{\"advance\": false, \"replyText\": \"\"}"));

        assertThat(sent).hasSize(4);
        assertThat(model.requests().get(1).path("model").asString()).isEqualTo("judge");
        assertThat(sent.get(1)).contains("You referee the keeper.", "Shall I do the stairs too?");
        assertThat(sent.get(2)).contains("[copilot-auto: llm] Yes, the stairs too.");
    }

    @Override
    String host() {
        return "codex";
    }

    @Override
    Map<String, String> configure() {
        ScratchUser.write(scratch.home().resolve(".codex/config.toml"), """
                model = "main"
                model_provider = "mock"
                check_for_update_on_startup = false
                web_search = "disabled"
                analytics.enabled = false
                feedback.enabled = false
                features = { plugins = false, remote_plugin = false, apps = false, api_key_model_discovery = false, \
                daemon_auto_start = false, daemon_updates = false, unbounded_connection_retries = false }
                model_providers.mock = { name = "mock", base_url = "%s", wire_api = "responses", env_key = "MOCK_KEY", \
                request_max_retries = 0, stream_max_retries = 0 }
                """.formatted(model.url()));
        return Map.of("MOCK_KEY", "unused");
    }

    /** Trusts the hooks, as the scratch user would in Codex's own dialogue. */
    @Override
    void installed() {
        try (var server = new JsonLinesTestProcess(scratch.start(environment, codex(), "app-server"))) {
            server.say(
                    "{id: 1, method: 'initialize', params: {clientInfo: {name: 'test', version: '1'}, capabilities: {experimentalApi: true}}}");
            server.until("/id", "1");
            server.say("{method: 'initialized'}");
            server.say(
                    "{id: 2, method: 'hooks/list', params: {cwds: [%s]}}",
                    scratch.workspace().toString());
            ObjectNode state = Json.object();
            server.until("/id", "2")
                    .findParents("currentHash")
                    .forEach(hook ->
                            state.putObject(hook.path("key").asString()).set("trusted_hash", hook.path("currentHash")));
            assertThat(state).isNotEmpty();
            server.say(
                    "{id: 3, method: 'config/batchWrite', params: {edits: [{keyPath: 'hooks.state', value: %s, mergeStrategy: 'upsert'}]}}",
                    state);
            assertThat(server.until("/id", "3").path("error")).isEmpty();
        }
    }

    @Override
    void run(String message) {
        scratch.run(environment, codex(), "exec", "--skip-git-repo-check", "--sandbox", "workspace-write", message);
    }

    @Override
    Step.Use deskhand(String tool, String arguments) {
        return new Step.Use("mcp__deskhand", tool, TestArguments.of(arguments));
    }

    @Override
    Step.Use shell(String command) {
        return new Step.Use("", "exec_command", TestArguments.of("{cmd: %s, login: false}", command));
    }

    @Override
    Step.Use create(Path file) {
        return shell("apply_patch <<'END'\n*** Begin Patch\n*** Add File: " + file + "\n+x\n*** End Patch\nEND");
    }

    private static String codex() {
        return SourceTree.nodePrograms().resolve("codex").toString();
    }
}
