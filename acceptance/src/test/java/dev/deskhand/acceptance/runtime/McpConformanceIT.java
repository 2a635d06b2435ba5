package dev.deskhand.acceptance.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The scenarios of the official suite that apply to a server which offers tools and asks nothing of its client. */
class McpConformanceIT {
    private static final List<String> BOTH = List.of(
            "tools-list",
            "tools-call-simple-text",
            "tools-call-image",
            "tools-call-error",
            "tools-call-with-progress",
            "server-sse-multiple-streams",
            "dns-rebinding-protection");

    /** These checks need prompts, resources, or a tool that samples from its client. */
    private static final String NOT_FOR_A_TOOLS_SERVER =
            "sep-2549-(prompts|resources).*|sep-2575-(server-rejects-undeclared-capability|missing-capability-http-400)";

    @AutoClose
    private final FixtureServer server = new FixtureServer();

    @Test
    void theHandshakeScenariosPass() throws IOException {
        assertPass("2025-11-25", List.of("server-initialize", "server-session-lifecycle", "ping"));
    }

    @Test
    void theStatelessScenariosPass() throws IOException {
        assertPass("2026-07-28", List.of("server-stateless", "http-header-validation", "caching"));
    }

    private void assertPass(String version, List<String> own) throws IOException {
        Path results = run(version);
        var faults = new ArrayList<String>();
        for (String scenario : Stream.concat(BOTH.stream(), own.stream()).toList()) {
            List<JsonNode> checks = checksOf(results, scenario);
            assertThat(checks)
                    .as(scenario)
                    .anyMatch(check -> check.path("status").asString().equals("SUCCESS"));
            checks.stream()
                    .filter(check -> check.path("status").asString().matches("FAILURE|WARNING"))
                    .filter(check -> !check.path("id").asString().matches(NOT_FOR_A_TOOLS_SERVER))
                    .forEach(check ->
                            faults.add(scenario + " " + check.path("id").asString() + ": "
                                    + check.path("errorMessage").asString("")));
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }

    /** One run of every scenario is quicker than a run of each that applies. */
    private Path run(String version) throws IOException {
        ScratchUser scratch = server.scratch;
        String node = node24();
        ChildProcess proxy = scratch.start(
                scratch.environment(),
                node,
                SourceTree.root()
                        .resolve("acceptance/src/test/resources/add-token.mjs")
                        .toString(),
                server.listener.url().toString(),
                FixtureServer.TOKEN);
        String url = ScratchUser.firstLine(proxy) + "/mcp";
        Path results = scratch.root().resolve("results");
        String suite = SourceTree.nodePrograms().resolve("conformance").toString();
        ScratchUser.Ran ran = scratch.attempt(
                scratch.environment(),
                node,
                suite,
                "server",
                "--url",
                url,
                "--suite",
                "all",
                "--spec-version",
                version,
                "-o",
                results.toString());
        assertThat(results).as(ran.errors()).isDirectory();
        return results;
    }

    private static List<JsonNode> checksOf(Path results, String scenario) throws IOException {
        try (Stream<Path> runs = Files.list(results)) {
            Path run = runs.filter(folder -> folder.getFileName().toString().matches("server-" + scenario + "-\\d.*"))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(scenario + " did not run"));
            return Json.parse(Files.readString(run.resolve("checks.json")))
                    .valueStream()
                    .toList();
        }
    }

    private static String node24() {
        var real = new Environment(System.getenv());
        Path node = real.get("XDG_CACHE_HOME")
                .map(Path::of)
                .orElse(new UserFolders(real).user().resolve(".cache"))
                .resolve("deskhand/node24/bin/node");
        assertThat(node).as("Node 24, which scripts/setup --tests installs").isExecutable();
        return node.toString();
    }
}
