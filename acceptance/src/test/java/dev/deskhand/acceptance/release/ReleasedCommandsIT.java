package dev.deskhand.acceptance.release;

import static dev.deskhand.acceptance.release.ReleasedToolsTest.RELEASED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The flags, routes and Java API that the manual of release 0.1.0 shows, in the built product. */
class ReleasedCommandsIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    /** Each line is a command and its flags. */
    static List<String> commands() throws IOException {
        return Files.readAllLines(RELEASED.resolve("flags.txt"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasTheFlagsThatItHad(String line) {
        List<String> words = List.of(line.split(" "));
        ScratchUser.Ran help = scratch.deskhand(scratch.environment(), words.getFirst(), "--help");
        assertThat(help.code()).as(help.errors()).isZero();
        assertThat(help.output().split("[\\s\\[\\],=]+")).containsAll(words);
    }

    @Test
    void everyRouteAnswersAsItDid() throws IOException {
        try (var runtime =
                new RuntimeProcess(scratch, TestDisplay.start(scratch).environment())) {
            assertThat(Json.parse(runtime.get("/health").body()).propertyNames())
                    .contains("ok", "status", "version");
            assertThat(runtime.get("/v1/tools").body()).contains("\"computer_click\"");
            assertThat(Json.parse(runtime.get("/openapi.json").body())
                            .path("paths")
                            .propertyNames())
                    .contains("/v1/tools/computer_click");

            var shot = Json.parse(runtime.post("/v1/tools/computer_screenshot", Json.object())
                    .join()
                    .body());
            assertThat(shot.propertyNames()).contains("ok", "text", "metadata", "images");
            assertThat(shot.at("/images/0").propertyNames()).contains("mime", "data");
            assertThat(runtime.get("/metrics").body())
                    .contains("deskhand_calls_seconds", "deskhand_sessions", "deskhand_callers");

            var events = runtime.send(runtime.request("/v1/events"), HttpResponse.BodyHandlers.ofInputStream())
                    .join();
            events.body().close();
            assertThat(events.headers().firstValue("Content-Type").orElseThrow())
                    .startsWith("text/event-stream");

            var greeting = runtime.post(
                            "/mcp",
                            TestArguments.of("""
                    {jsonrpc: '2.0', id: 1, method: 'initialize',
                     params: {protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 'test', version: '1'}}}"""),
                            "Accept",
                            "application/json, text/event-stream",
                            "Content-Type",
                            "application/json")
                    .join();
            String session = greeting.headers().firstValue("Mcp-Session-Id").orElseThrow();
            var leaving =
                    runtime.request("/mcp").header("Mcp-Session-Id", session).DELETE();
            assertThat(runtime.send(leaving, HttpResponse.BodyHandlers.discarding())
                            .join()
                            .statusCode())
                    .isBetween(200, 204);
        }
    }

    @Test
    void aProgramWrittenForTheReleasedJavaApiCompilesAndRuns() {
        String printed = scratch.run(
                TestDisplay.start(scratch).environment(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                SourceTree.root().resolve("target/dist/current/deskhand.jar").toString(),
                RELEASED.resolve("JavaApiUser.java").toString());
        assertThat(printed.lines())
                .containsExactly(
                        "listed computer_click", "pictured image/png", "moved true", "refused invalid_arguments");
    }
}
