package dev.deskhand.acceptance.hosts;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel.Step;
import dev.deskhand.testkit.TestArguments;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenCodeScenarioIT extends AdapterScenario {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String url;

    @Override
    String host() {
        return "opencode";
    }

    @Override
    Map<String, String> configure() {
        String abilities = """
                {"tool_call": true, "modalities": {"input": ["text", "image"], "output": ["text"]},
                 "limit": {"context": 100000, "output": 4000}}""";
        ScratchUser.write(scratch.home().resolve(".config/opencode/opencode.json"), """
                {"autoupdate": false, "share": "disabled", "enabled_providers": ["mock"], "snapshot": false,
                 "model": "mock/main", "small_model": "mock/titles",
                 "provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s", "apiKey": "unused"},
                   "models": {"titles": {}, "judge": {}, "main": %s, "spare": %s}}}}
                """.formatted(
                        model.url(), abilities, abilities));
        var variables = new HashMap<>(Map.of("npm_config_offline", "true"));
        Stream.of("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE", "EXTERNAL_SKILLS")
                .forEach(feature -> variables.put("OPENCODE_DISABLE_" + feature, "1"));
        return variables;
    }

    @Override
    void installed() {
        String program = cached("hosts/opencode/node_modules/opencode-linux-x64/bin/opencode")
                .toString();
        ChildProcess server = scratch.start(environment, program, "serve", "--hostname", "127.0.0.1", "--port", "0");
        url = new BufferedReader(new InputStreamReader(server.output(), UTF_8))
                .lines()
                .filter(line -> line.contains("http://127.0.0.1"))
                .map(line -> line.substring(line.indexOf("http://")).strip())
                .findFirst()
                .orElseThrow(() -> new AssertionError(server.lastErrors(20)));
    }

    @Test
    void aRoleIsAnAgentWhoseToolsKeepTheirOptionalArguments() {
        role("");
        model.script(new Step.Say("On watch."));
        post(newSession() + "/message", "{agent: 'keeper', parts: [{type: 'text', text: '|plan| Report.'}]}");

        JsonNode request = model.requests().getFirst();
        assertThat(request.path("messages").toString())
                .containsOnlyOnce("You keep the {{lighthouse}}.")
                .contains("Report.")
                .doesNotContain("|plan|");
        assertThat(request.path("tools").findParents("name"))
                .filteredOn(tool -> tool.path("name").asString("").equals("computer_key"))
                .singleElement()
                .satisfies(tool ->
                        assertThat(tool.at("/parameters/required").toString()).doesNotContain("window_id"));
        patiently().until(() -> read(noticeFile()).contains("On watch."));
    }

    @Test
    void anOverflowThatOpenCodeMendsIsLeftToIt() {
        role("");
        List<String> sent = converse(
                "Count.",
                shell("echo one two three"),
                new Step.Fail(400, "This model's maximum context length is 100000 tokens."),
                new Step.Say("So far: counting."),
                new Step.Say("Counted."));

        assertThat(sent).hasSize(4).noneMatch(request -> request.contains("[auto-continue"));
    }

    @Override
    void run(String message) {
        post(newSession() + "/prompt_async", "{parts: [{type: 'text', text: %s}]}", message);
    }

    @Override
    void runAndAbort(String message) {
        String session = newSession();
        post(session + "/prompt_async", "{parts: [{type: 'text', text: %s}]}", message);
        awaitFirstRequest();
        post(session + "/abort", "{}");
    }

    @Override
    Step.Use shell(String command) {
        return new Step.Use("", "bash", TestArguments.of("{command: %s, description: 'Run it'}", command));
    }

    @Override
    Step.Use create(Path file) {
        return new Step.Use("", "write", TestArguments.of("{filePath: %s, content: 'x'}", file.toString()));
    }

    @Override
    Step.Use edit(Path file, String from, String to) {
        return new Step.Use(
                "",
                "edit",
                TestArguments.of("{filePath: %s, oldString: %s, newString: %s}", file.toString(), from, to));
    }

    private String newSession() {
        return "/session/" + post("/session", "{}").path("id").asString();
    }

    private JsonNode post(String path, String body, Object... values) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(TestArguments.of(body, values))))
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode()).as(response.body()).isLessThan(300);
        return Json.parse(response.body());
    }
}
