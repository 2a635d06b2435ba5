package dev.deskhand.acceptance.install;

import static dev.deskhand.testkit.ScriptedModel.call;
import static dev.deskhand.testkit.ScriptedModel.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.testkit.codex.CodexUser;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Real Codex, which learns of Deskhand from {@code deskhand install codex} alone. */
class CodexInstallIT {
    private static final int RED = 0xFF0000;

    @Test
    void codexTakesAScreenshotAndClicksWhatItsModelSeesThere() throws IOException {
        try (var scratch = new ScratchUser();
                var user = new SharedRuntimeUser(scratch, scratch.environment());
                var codex = new CodexUser(scratch)) {
            codex.model()
                    .on(
                            "Click the red dot",
                            call("mcp__deskhand.computer_screenshot", "{}"),
                            request -> call("mcp__deskhand.computer_click", "%s", redSpotIn(request.body()))
                                    .answer(request),
                            say("Clicked."));
            TestDisplay display = TestDisplay.start(scratch, 1920, 1080);
            ProbeWindow probe = ProbeWindow.titled("Target")
                    .at(900, 500)
                    .target("dot", 120, 80, 16, RED)
                    .start(display);
            Path config = codex.config();
            String original = Files.readString(config);

            assertThat(user.run("install", "codex", "--dry-run").output()).contains("+ [mcp_servers.deskhand]");
            assertThat(config).hasContent(original);
            assertThat(user.run("install", "codex").output()).contains("without asking you");
            String said = scratch.run(
                    display.environment(),
                    SourceTree.nodePrograms().resolve("codex").toString(),
                    "exec",
                    "--strict-config",
                    "--skip-git-repo-check",
                    "Click the red dot.");

            assertThat(said).contains("Clicked.");
            assertThat(probe.awaitEvents("press", 1))
                    .extracting(ProbeWindow.Event::target)
                    .containsExactly("dot");
            assertThat(user.run("install", "codex").output()).contains("up to date");
            assertThat(user.run("install", "codex", "--remove").code()).isZero();
            assertThat(config).content().startsWith(original).doesNotContain("mcp_servers");
        }
    }

    /** Reads the picture and its id from what Codex sent to the model. */
    private static JsonNode redSpotIn(JsonNode request) {
        JsonNode output = request.path("input").findValue("output");
        Matcher id = Pattern.compile("Screenshot ID: (\\w+)").matcher(output.toString());
        assertThat(id.find()).as(() -> Texts.cut(output.toString(), 500)).isTrue();
        String url = output.findValue("image_url").asString();
        var image = new Result.Image("image/png", Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
        BufferedImage picture = new ToolReply(true, "", output, List.of(image)).picture();
        int width = picture.getWidth();
        int first = IntStream.range(0, width * picture.getHeight())
                .filter(i -> (picture.getRGB(i % width, i / width) & 0xFFFFFF) == RED)
                .findFirst()
                .orElseThrow();
        return TestArguments.of("{x: %s, y: %s, screenshot_id: %s}", first % width + 3, first / width + 3, id.group(1));
    }
}
