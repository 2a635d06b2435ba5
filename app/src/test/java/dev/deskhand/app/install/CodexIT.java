package dev.deskhand.app.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.Probe;
import dev.deskhand.testkit.Reply;
import dev.deskhand.testkit.Repository;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.SharedUser;
import dev.deskhand.testkit.TestDisplay;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Real Codex, which learns of Deskhand from {@code deskhand install codex} alone. */
class CodexIT {
    private static final int RED = 0xFF0000;

    @SuppressWarnings("InlineFormatString") // It would bury the test.
    private static final String USERS_OWN = """
            # Only the model is set here.
            model = "mock-model"
            model_provider = "mock"
            check_for_update_on_startup = false
            web_search = "disabled"
            analytics.enabled = false
            feedback.enabled = false

            [features]
            plugins = false
            remote_plugin = false
            apps = false
            api_key_model_discovery = false
            daemon_auto_start = false
            daemon_updates = false
            unbounded_connection_retries = false

            [model_providers.mock]
            name = "mock"
            base_url = "%s"
            wire_api = "responses"
            env_key = "MOCK_KEY"
            request_max_retries = 0
            stream_max_retries = 0
            """;

    @Test
    void codexTakesAScreenshotAndClicksWhatItsModelSeesThere() throws IOException {
        try (var scratch = new Scratch();
                var user = new SharedUser(scratch, scratch.environment());
                var model = new MockModel(
                        List.of(
                                _ -> call("computer_screenshot", Json.object()),
                                request -> call("computer_click", redSpotIn(request)),
                                _ -> Arguments.of(
                                        "{type: 'message', id: 'm', role: 'assistant', content: [{type: 'output_text', text: 'Clicked.'}]}")))) {
            TestDisplay display = TestDisplay.start(scratch, 1920, 1080);
            Probe probe = Probe.titled("Target")
                    .at(900, 500)
                    .target("dot", 120, 80, 16, RED)
                    .start(display);
            String original = USERS_OWN.formatted(model.url());
            Path config = Scratch.write(scratch.home().resolve(".codex/config.toml"), original);

            assertThat(user.run("install", "codex", "--dry-run").output()).contains("+ [mcp_servers.deskhand]");
            assertThat(config).hasContent(original);
            assertThat(user.run("install", "codex").output()).contains("without asking you");
            String said = scratch.run(
                    display.environment().with("MOCK_KEY", "unused"),
                    Repository.nodePrograms().resolve("codex").toString(),
                    "exec",
                    "--strict-config",
                    "--skip-git-repo-check",
                    "Click the red dot.");

            assertThat(said).contains("Clicked.");
            assertThat(probe.awaitEvents("press", 1))
                    .extracting(Probe.Event::target)
                    .containsExactly("dot");
            assertThat(user.run("install", "codex").output()).contains("up to date");
            assertThat(user.run("install", "codex", "--remove").code()).isZero();
            assertThat(config).content().startsWith(original).doesNotContain("mcp_servers");
        }
    }

    private static JsonNode call(String tool, JsonNode arguments) {
        return Arguments.of(
                "{type: 'function_call', call_id: %s, namespace: 'mcp__deskhand', name: %s, arguments: %s}",
                tool, tool, Json.write(arguments));
    }

    /** Reads the picture and its id from what Codex sent to the model. */
    private static JsonNode redSpotIn(JsonNode request) {
        JsonNode output = request.path("input").findValue("output");
        Matcher id = Pattern.compile("Screenshot ID: (\\w+)").matcher(output.toString());
        assertThat(id.find()).as(() -> Texts.cut(output.toString(), 500)).isTrue();
        String url = output.findValue("image_url").asString();
        var image = new Result.Image("image/png", Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
        BufferedImage picture = new Reply(true, "", output, List.of(image)).picture();
        int width = picture.getWidth();
        int first = IntStream.range(0, width * picture.getHeight())
                .filter(i -> (picture.getRGB(i % width, i / width) & 0xFFFFFF) == RED)
                .findFirst()
                .orElseThrow();
        return Arguments.of("{x: %s, y: %s, screenshot_id: %s}", first % width + 3, first / width + 3, id.group(1));
    }
}
