package dev.deskhand.acceptance.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code call}, {@code tools}, {@code completion} and the relay's flags, over one runtime that has no display itself. */
class CommandLineIT {
    private static final ScratchUser SCRATCH = new ScratchUser();
    private static final SharedRuntimeUser USER = new SharedRuntimeUser(SCRATCH, SCRATCH.environment());

    private static TestDisplay display;

    @BeforeAll
    static void start() {
        assertThat(USER.run("tools").output()).containsPattern("(?m)^computer_click +\\w");
        display = TestDisplay.start(SCRATCH, 640, 480);
    }

    @AfterAll
    static void stop() {
        try (SCRATCH) {
            USER.close();
        }
    }

    @Test
    void successiveCallsAreOneCallerAndEachReachesTheDisplayOfItsOwnEnvironment() {
        ProbeWindow probe = ProbeWindow.titled("Target").at(50, 50).start(display);
        TestDisplay other = TestDisplay.start(SCRATCH, 800, 600);

        ToolReply shot = USER.calls(display.environment()).ok("computer_screenshot", "{}");
        assertThat(shot.picture().getWidth()).isEqualTo(640);
        assertThat(USER.calls(other.environment())
                        .ok("computer_screenshot", "{}")
                        .picture()
                        .getWidth())
                .isEqualTo(800);
        USER.calls(SCRATCH.environment()).call("computer_screenshot", "{}").failedWith("no_display");
        USER.calls(display.environment().with("OLDPWD", "/"))
                .ok("computer_click", "{x: 150, y: 200, screenshot_id: %s}", shot.string("screenshot_id"));

        assertThat(probe.awaitEvents("release", 1).getFirst().screenX()).isEqualTo(150);
    }

    @Test
    void argumentsCanComeFromStandardInputAndAnImageIsLeftInAFile() throws IOException {
        Path arguments =
                ScratchUser.write(SCRATCH.root().resolve("arguments.json"), "\uFEFF{\"max_dimension\": 200}\r\n");
        String said = SCRATCH.run(
                display.environment(),
                "sh",
                "-c",
                "\"$0\" call computer_screenshot - <\"$1\"",
                SourceTree.launcher().toString(),
                arguments.toString());
        Matcher file = Pattern.compile("\\S+\\.png").matcher(said);
        assertThat(file.find()).as(said).isTrue();
        assertThat(ImageIO.read(SCRATCH.workspace().resolve(file.group()).toFile())
                        .getWidth())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | no_display                    | computer_screenshot | {}
            2 | the nearest is computer_click | computer_clik       | {}
            2 | is not JSON                   | computer_click      | {x: 1}
            """)
    void aFailureGoesToStandardErrorAndHasItsOwnExitCode(int code, String words, String tool, String arguments) {
        ScratchUser.Ran ran = USER.run("call", tool, arguments);
        assertThat(ran.code()).isEqualTo(code);
        assertThat(ran.errors()).contains(words);
        assertThat(ran.output()).isEmpty();
    }

    @Test
    void toolsDescribesOneTool() {
        assertThat(USER.run("tools", "computer_click").output())
                .containsPattern("x +number")
                .contains("left|");
        assertThat(USER.run("tools", "computer_type").output()).containsPattern("text +\\w+, required");
    }

    @Test
    void theFlagsOfARelayHoldInTheRuntime() {
        try (McpProcess relay = McpProcess.deskhand(
                SCRATCH, display.environment(), "--shared", "--sandbox", "--tools", "computer,!computer_type")) {
            assertThat(relay.tools().valueStream().map(tool -> tool.path("name").asString()))
                    .contains("computer_click")
                    .doesNotContain("batch", "computer_type");
            relay.call("computer_screenshot", "{session_id: 'native'}").failedWith("policy_denied");
        }
    }

    @Test
    void aBadLineCostsARelayOnlyThatLine() {
        try (McpProcess relay = USER.relay()) {
            relay.send("{\"broken");
            relay.send(" \r");
            relay.send("x".repeat(17 << 20));
            relay.send(new byte[] {(byte) 0xFF, '\n'});
            assertThat(relay.tools()).isNotEmpty();
            assertThat(relay.finish()).isZero();
            assertThat(relay.otherLines()).hasSize(3).allMatch(line -> line.contains("-32700"));
        }
    }

    @Test
    void aRelayLoadsNoParserAndPlainMcpLoadsNoHttpServer() throws IOException {
        assertThat(classesLoadedBy("--shared"))
                .contains("relay.RelayClient ")
                .doesNotContain("picocli.", "tools.jackson.databind.ObjectMapper", "org.eclipse.jetty");
        assertThat(classesLoadedBy()).contains("McpSession").doesNotContain("org.eclipse.jetty", "io.micrometer");
    }

    @Test
    void bashCompletesCommandsToolsAndHosts() {
        Path script = ScratchUser.write(
                SCRATCH.root().resolve("completion"),
                USER.run("completion", "bash").output());
        String offered = SCRATCH.run(SCRATCH.environment(), "bash", "-c", """
                source "$0"
                for line in 'ins' 'call computer_scree' 'install cod' 'mcp --shar'; do
                  COMP_LINE="deskhand $line" COMP_WORDS=(deskhand $line) COMPREPLY=()
                  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                  _complete_deskhand
                  echo "${COMPREPLY[*]}"
                done""", script.toString());
        assertThat(offered.lines().map(String::strip))
                .containsExactly("install", "computer_screenshot", "codex", "--shared");
    }

    private static String classesLoadedBy(String... flags) throws IOException {
        Path log = SCRATCH.root().resolve("classes" + flags.length);
        var command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xlog:class+load:file=" + log,
                "-jar",
                SourceTree.root().resolve("target/dist/current/deskhand.jar").toString(),
                "mcp"));
        command.addAll(List.of(flags));
        try (var server = new McpProcess(SCRATCH.start(SCRATCH.environment(), command.toArray(String[]::new)))) {
            assertThat(server.tools()).isNotEmpty();
            server.finish();
        }
        return Files.readString(log);
    }
}
