package dev.deskhand.bench.iii;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.OrderForm;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.iii.BusEngineDouble;
import dev.deskhand.testkit.iii.BusServiceDoubles;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.testkit.iii.ScriptedJudge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** {@code scripts/bench iii}. The bus is the engine's double, and its caller a real {@code iii-sdk} client. */
public final class IiiSuite implements BenchmarkSuite {
    private static final int STEPS = 20;

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("screenshot", IiiSuite::screenshot);
        parts.put("run", IiiSuite::run);
        return parts;
    }

    private static void screenshot(ScratchUser scratch, BenchmarkReport report) {
        var display = TestDisplay.start(scratch, 1920, 1080);
        display.start("gtk3-widget-factory");
        display.run("xdotool", "search", "--sync", "--onlyvisible", "--class", "gtk3-widget-factory");
        IiiSdkClient client = onBus(scratch, display);
        JsonNode session = TestArguments.of(
                "{session_id: %s}",
                client.call("computer::sessions::start", "{}").path("session_id"));
        try (McpProcess mcp = McpProcess.deskhand(scratch, display.environment())) {
            Map<String, Double> medians = new InterleavedTimer()
                    .lap("bus", () -> client.time("computer::screenshot", session))
                    .lap(
                            "jpeg",
                            () -> InterleavedTimer.call(
                                    mcp, "computer_screenshot", TestArguments.of("{format: 'jpeg'}")))
                    .medians(200, 300);
            report.within(
                    "1080p screenshot as a 1280-pixel JPEG, over the bus",
                    requireNonNull(medians.get("bus")),
                    "MCP",
                    requireNonNull(medians.get("jpeg")),
                    1.5);
        }
    }

    /** A step's cost is the run's time less the judge's, over its steps; the first read is counted in. */
    private static void run(ScratchUser scratch, BenchmarkReport report) {
        var display = TestDisplay.start(scratch);
        IiiSdkClient client = onBus(scratch, display);
        var judge = new ScriptedJudge(client);
        String session = client.call("computer::sessions::start", "{}")
                .path("session_id")
                .asString();
        try (var _ = new OrderForm(display, "order")) {
            var costs = new ArrayList<Double>();
            for (int round = 0; round < 6; round++) {
                judge.choosing(IntStream.range(0, STEPS)
                        .mapToObj(step -> step % 2 == 0 ? "CLICK button \"Count\"" : "CLICK check_box")
                        .toArray(String[]::new));
                JsonNode reply = client.call(
                        "computer::run",
                        "{session_id: %s, app_name: 'order', goal: 'Count', max_steps: %s}",
                        session,
                        STEPS);
                assertThat(reply.path("steps").findValuesAsString("changed"))
                        .hasSize(STEPS)
                        .containsOnly("true");
                costs.add((reply.path("elapsed_ms").asDouble()
                                - reply.findValues("judge_ms").stream()
                                        .mapToDouble(JsonNode::asDouble)
                                        .sum())
                        / STEPS);
            }
            report.atMost(
                    "A run's step beyond the judge's time, in the process's first run",
                    costs.removeFirst(),
                    "ms",
                    "",
                    150);
            report.atMost("A run's step beyond the judge's time, later", InterleavedTimer.median(costs), "ms", "", 150);
        }
    }

    private static IiiSdkClient onBus(ScratchUser scratch, TestDisplay display) {
        var engine = new BusEngineDouble(scratch);
        IiiSdkClient client = engine.client("bench");
        var _ = new BusServiceDoubles(client);
        engine.worker(display.environment());
        client.awaitFunction("computer::ui-content");
        return client;
    }
}
