package dev.deskhand.bench.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** How long a fresh process takes to be useful. */
final class StartupBenchmark {
    /** The least that gives a desktop like ours: a server, two buses and a window manager, with nothing connected. */
    private static final String BARE_DESKTOP = """
            mkfifo /tmp/up
            Xvfb :1 -screen 0 1280x800x24 -nolisten tcp -noreset -displayfd 4 4>/tmp/up &
            /usr/libexec/at-spi-bus-launcher --launch-immediately --a11y=1 &
            read -r _ </tmp/up
            DISPLAY=:1 exec openbox --sm-disable --startup 'echo up'
            """;

    private StartupBenchmark() {}

    static void toToolList(ScratchUser scratch, BenchmarkReport report) {
        Environment environment = TestDisplay.start(scratch).environment();
        Map<String, Double> times = new InterleavedTimer()
                .lap("ours", () -> InterleavedTimer.toToolList(() -> McpProcess.deskhand(scratch, environment)))
                .lap(
                        PeerProduct.COMPUTER_USE.toString(),
                        () -> InterleavedTimer.toToolList(() -> PeerProduct.COMPUTER_USE.start(scratch, environment)))
                .lap(
                        PeerProduct.PLAYWRIGHT.toString(),
                        () -> InterleavedTimer.toToolList(
                                () -> PeerProduct.PLAYWRIGHT.start(scratch, environment, "--headless", "--isolated")))
                .medians(1, 7);
        for (PeerProduct peer : List.of(PeerProduct.COMPUTER_USE, PeerProduct.PLAYWRIGHT)) {
            report.faster(
                    "Start to `tools/list`",
                    requireNonNull(times.get("ours")),
                    peer.toString(),
                    requireNonNull(times.get(peer.toString())),
                    1);
        }
        try (var ours = McpProcess.deskhand(scratch, environment);
                var peer = PeerProduct.XA11Y.start(scratch, environment, "mcp")) {
            report.atMost(
                    "Tool list",
                    bytesPerTool(ours),
                    "bytes a tool",
                    "xa11y " + BenchmarkReport.number(bytesPerTool(peer)),
                    900);
        }
    }

    static void sandbox(ScratchUser scratch, BenchmarkReport report) {
        var running = McpProcess.deskhand(scratch, scratch.environment(), "--sandbox");
        Map<String, Double> times = new InterleavedTimer()
                .lap("running", () -> toFirstScreenshot(running))
                .lap("ours", () -> {
                    try (var server = McpProcess.deskhand(scratch, scratch.environment(), "--sandbox")) {
                        server.tools();
                        return toFirstScreenshot(server);
                    }
                })
                .lap("bare", () -> bareSandbox(scratch))
                .medians(1, 9);
        report.within(
                "Sandbox start to first screenshot, in a process that has had one",
                requireNonNull(times.get("running")),
                "bare bubblewrap",
                requireNonNull(times.get("bare")),
                3);
        report.within(
                "Sandbox start to first screenshot, in a fresh process",
                requireNonNull(times.get("ours")),
                "bare bubblewrap",
                requireNonNull(times.get("bare")),
                3);
    }

    private static double toFirstScreenshot(McpProcess server) {
        double millis = InterleavedTimer.call(server, "computer_start", TestArguments.of("{network: false}"))
                + InterleavedTimer.call(server, "computer_screenshot", Json.object());
        server.ok("computer_stop", "{}");
        return millis;
    }

    private static double bytesPerTool(McpProcess server) {
        JsonNode tools = server.tools();
        return (double) Json.write(tools).getBytes(UTF_8).length / tools.size();
    }

    private static double bareSandbox(ScratchUser scratch) {
        var command = new ArrayList<>(List.of(
                ("bwrap --unshare-all --clearenv --ro-bind / / --proc /proc --dev /dev --tmpfs /tmp --tmpfs /run"
                                + " --dir /tmp/.X11-unix --setenv HOME /tmp --setenv XDG_RUNTIME_DIR /run"
                                + " --setenv PATH /usr/bin:/bin --chdir / dbus-run-session -- sh -c")
                        .split(" ")));
        command.add(BARE_DESKTOP);
        long began = System.nanoTime();
        try (ChildProcess sandbox = scratch.start(scratch.environment(), command.toArray(String[]::new))) {
            var output = new BufferedReader(new InputStreamReader(sandbox.output(), UTF_8));
            boolean up = output.lines().anyMatch("up"::equals);
            assertThat(up).as(() -> sandbox.lastErrors(10)).isTrue();
            return (System.nanoTime() - began) / 1e6;
        }
    }
}
