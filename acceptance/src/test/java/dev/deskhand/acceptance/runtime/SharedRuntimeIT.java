package dev.deskhand.acceptance.runtime;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Starting, replacing and losing the runtime behind {@code call} and {@code mcp --shared}. */
class SharedRuntimeIT {
    private final ScratchUser scratch = new ScratchUser();
    private SharedRuntimeUser user = new SharedRuntimeUser(scratch, scratch.environment());

    @AfterEach
    void stop() {
        try (scratch) {
            user.close();
        }
    }

    @Test
    void tenRelaysThatStartTogetherShareOneRuntimeWhichOutlivesThem() throws IOException {
        // Too deep for a socket's address.
        Environment deep = scratch.environment()
                .with(
                        "DESKHAND_DATA_DIR",
                        scratch.root().resolve("d".repeat(120)).toString());
        user = new SharedRuntimeUser(scratch, deep);
        List<McpProcess> relays = IntStream.range(0, 10)
                .mapToObj(_ ->
                        new McpProcess(scratch.start(deep, SourceTree.launcher().toString(), "mcp", "--shared")))
                .toList();
        relays.forEach(relay -> assertThat(relay.tools()).isNotEmpty());
        ProcessHandle runtime = user.runtime();
        relays.forEach(relay -> assertThat(relay.finish()).isZero());

        assertThat(user.runtime()).isEqualTo(runtime);
        Path log = user.folder().resolve("log");
        patiently()
                .untilAsserted(() ->
                        assertThat(log).content().containsOnlyOnce("is serving").doesNotContain("Error"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)))
                .isEqualTo("rw-------");
    }

    @Test
    void aRuntimeOfAnOlderBuildIsReplaced() throws IOException {
        Path dist = SourceTree.root().resolve("target/dist/current").toRealPath();
        Path jar = Files.copy(dist.resolve("deskhand.jar"), scratch.root().resolve("deskhand.jar"));
        Files.createSymbolicLink(scratch.root().resolve("lib"), dist.resolve("lib"));
        Files.setLastModifiedTime(jar, FileTime.fromMillis(1000));
        ChildProcess old = scratch.start(
                scratch.environment(),
                System.getProperty("java.home") + "/bin/java",
                "-jar",
                jar.toString(),
                "serve",
                "--port",
                "0");
        assertThat(old.output().read()).isPositive();
        assertThat(user.runtime().pid()).isEqualTo(old.pid());

        assertThat(user.run("tools").output()).contains("computer_click");

        assertThat(old.exit().join()).isZero();
        assertThat(user.runtime().pid()).isNotEqualTo(old.pid());
    }

    @Test
    void aCallInFlightWhenTheRuntimeDiesIsOfUnknownEffectAndIsNeverSentAgain() {
        TestDisplay display = TestDisplay.start(scratch);
        ProbeWindow probe = ProbeWindow.titled("Target").at(50, 50).start(display);
        user = new SharedRuntimeUser(scratch, display.environment());
        McpProcess relay = user.relay();
        ProcessHandle runtime = user.runtime();

        signal("STOP", display.server());
        var stuck = relay.begin("computer_click", "{x: 150, y: 200}");
        // Lines keep their order, so this reply shows that the runtime has the click.
        relay.request("ping", Json.object());
        runtime.destroyForcibly();
        stuck.join().failedWith("effect_unknown");
        signal("CONT", display.server());

        relay.ok("computer_click", "{x: 250, y: 200}");
        assertThat(probe.awaitEvents("release", 1))
                .extracting(ProbeWindow.Event::screenX)
                .containsExactly(250);
    }

    @Test
    void afterARestartNoCallerFallsThroughToTheRealDesktopAndNoOldIdNamesANewSession() {
        TestDisplay display = TestDisplay.start(scratch);
        ProbeWindow probe = ProbeWindow.titled("Real").at(50, 50).start(display);
        user = new SharedRuntimeUser(scratch, display.environment());
        var first = new RuntimeProcess(scratch, display.environment());
        String session = first.post("/mcp", TestArguments.of("{jsonrpc: '2.0', id: 1, method: 'initialize'}"))
                .join()
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
        McpProcess relay = user.relay();
        ToolClient calls = user.calls(display.environment());
        List<String> oldIds = Stream.of(relay, calls, first.rest(), overHttp(first, session))
                .map(client -> client.ok(
                                "computer_start", "{image: 'desktop', network: false, width: 400, height: 300}")
                        .string("session_id"))
                .toList();

        first.child().handle().destroyForcibly();
        first.child().exit().join();
        first.close();

        try (var second = new RuntimeProcess(scratch, display.environment())) {
            for (ToolClient client : List.of(relay, calls, second.rest(), overHttp(second, session))) {
                assertThat(client.call("computer_click", "{x: 150, y: 200}")
                                .failedWith("no_such_session")
                                .text())
                        .contains("restart");
            }
            assertThat(relay.ok("computer_start", "{}").string("session_id")).isNotIn(oldIds);
            relay.ok("computer_click", "{x: 250, y: 200}");
            assertThat(probe.awaitEvents("release", 1))
                    .extracting(ProbeWindow.Event::screenX)
                    .containsExactly(250);
        }
    }

    @Test
    void aRuntimeThatCannotStartSaysWhy() {
        ScratchUser.Ran ran = user.run(scratch.environment().with("DESKHAND_TOKEN", "two words"), "call", "batch");
        assertThat(ran.code()).isEqualTo(3);
        assertThat(ran.errors()).contains("runtime_unavailable", "DESKHAND_TOKEN");
        assertThat(user.run("serve", "--status").code()).isEqualTo(3);
    }

    private static ToolClient overHttp(RuntimeProcess runtime, String session) {
        return (tool, arguments, _) -> runtime.post(
                        "/mcp",
                        TestArguments.of(
                                "{jsonrpc: '2.0', id: 1, method: 'tools/call', params: {name: %s, arguments: %s}}",
                                tool, arguments),
                        "Mcp-Session-Id",
                        session)
                .thenApply(reply -> ToolReply.ofMcp(Json.parse(reply.body()).required("result")));
    }

    private void signal(String name, ChildProcess child) {
        scratch.run(scratch.environment(), "sh", "-c", "kill -" + name + " " + child.pid());
    }
}
