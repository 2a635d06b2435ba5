package dev.deskhand.acceptance.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class McpProtocolIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private McpProcess start(String... flags) {
        return McpProcess.deskhand(scratch, scratch.environment(), flags);
    }

    private static List<String> namesIn(JsonNode tools) {
        return tools.valueStream().map(tool -> tool.path("name").asString()).toList();
    }

    @Test
    void everySchemaIsAFlatTypedObjectAndTheListKeepsItsBudget() {
        JsonNode tools = start().tools();
        assertThat(namesIn(tools))
                .contains("computer_click", "batch")
                .allMatch(name -> name.matches("[a-z0-9_]{1,37}"));
        assertThat(Json.write(tools).getBytes(UTF_8).length / tools.size()).isLessThanOrEqualTo(900);
        for (JsonNode tool : tools) {
            assertThat(tool.has("outputSchema")).isFalse();
            JsonNode schema = tool.path("inputSchema");
            assertThat(schema.path("type").asString()).isEqualTo("object");
            assertThat(schema.propertyNames()).isSubsetOf("type", "properties", "required");
            assertThat(schema.path("properties")).allSatisfy(property -> {
                assertThat(property.path("type").isString()).isTrue();
                assertThat(property.has("items"))
                        .isEqualTo(property.path("type").asString().equals("array"));
            });
        }
    }

    @Test
    void aFamilyThatIsSwitchedOffIsGoneFromTheListAndTheInstructions() {
        McpProcess filtered = start("--tools", "*,!computer");
        assertThat(namesIn(filtered.tools())).contains("batch").noneMatch(name -> name.startsWith("computer_"));
        assertThat(filtered.initialize().path("instructions").asString()).doesNotContain("screenshot_id");
    }

    @Test
    void aBrokenConfigurationFileClosesTheGatesAndIsNamedWithItsLine() {
        Path file = scratch.configure("computerUse: true\ncomputer:\n  os: a\n    max_sessions: 2\n");
        McpProcess deskhand = start();
        assertThat(namesIn(deskhand.tools())).noneMatch(name -> name.startsWith("computer_"));
        assertThat(deskhand.call("computer_screenshot", "{}")
                        .failedWith("policy_denied")
                        .text())
                .contains(file + " line 4");
        assertThat(deskhand.finish()).isZero();
        assertThat(deskhand.child().lastErrors(10)).contains(file + " line 4");
    }

    @Test
    void badLinesGetParseErrorsAndTheNextRequestIsAnswered() {
        McpProcess deskhand = start();
        deskhand.send("\r");
        deskhand.send("not json");
        deskhand.send(new byte[] {'"', (byte) 0xC3, '"', '\n'});
        deskhand.send("[".repeat(100_000));
        deskhand.send("\"" + "a".repeat(17 << 20) + "\"");
        assertThat(deskhand.call("computer_click", "{x: 1, y: 1, buton: 'left'}")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("nearest valid name is button");
        assertThat(deskhand.otherLines())
                .hasSize(4)
                .allMatch(line -> Json.parse(line).at("/error/code").asInt() == -32700);
    }

    @Test
    void textArrivesIntactAndOutputStaysCleanWhateverTheJvmIsTold() {
        Environment odd = scratch.environment()
                .with("LANG", "C")
                .with("JAVA_TOOL_OPTIONS", "-Dfile.encoding=ISO-8859-1 -XX:+PrintFlagsFinal -verbose:gc");
        McpProcess deskhand = McpProcess.deskhand(scratch, odd);
        assertThat(deskhand.call("computer_windows", "{session_id: '日本語'}").text())
                .contains("\"日本語\"");
        assertThat(deskhand.finish()).isZero();
        assertThat(deskhand.otherLines()).isEmpty();
    }

    @Test
    void fiftyScreenshotsAtOnceComeBackWhole() {
        TestDisplay display = TestDisplay.start(scratch);
        display.start("gtk3-widget-factory");
        McpProcess deskhand = McpProcess.deskhand(scratch, display.environment());
        var replies = IntStream.range(0, 50)
                .mapToObj(
                        i -> deskhand.begin("computer_screenshot", "{max_dimension: %s, timeout_ms: 120000}", 1200 + i))
                .toList();
        assertThat(replies.stream()
                        .map(reply -> reply.join().succeeded().picture().getWidth()))
                .isEqualTo(IntStream.range(1200, 1250).boxed().toList());
        assertThat(deskhand.otherLines()).isEmpty();
    }

    @Test
    void requestsPipedFromAFileAreAnsweredBeforeTheProcessExits() {
        ScratchUser.write(scratch.workspace().resolve("requests"), """
                {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"computer_start","arguments":{"network":false}}}
                {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"computer_screenshot"}}
                {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"computer_stop"}}""");
        String output = scratch.run(
                scratch.environment(),
                "sh",
                "-c",
                "\"$0\" mcp --sandbox <requests",
                SourceTree.launcher().toString());
        assertThat(output.lines())
                .hasSize(3)
                .allSatisfy(
                        line -> ToolReply.ofMcp(Json.parse(line).path("result")).succeeded());
    }
}
