package dev.deskhand.bench.elements;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.util.Collections;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What it costs a batch to keep in step with a program that has nothing to do. */
final class PacingBenchmark {
    private static final int STEPS = 50;

    private PacingBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (TestDisplay display = TestDisplay.start(scratch, 1280, 800);
                ProbeWindow probe = ProbeWindow.titled("Idle").at(100, 100).start(display);
                McpProcess deskhand = McpProcess.deskhand(scratch, display.environment())) {
            deskhand.ok("computer_focus", "{window_id: %s}", probe.windowId());
            Map<String, Double> times = new InterleavedTimer()
                    .lap("text", () -> perStep(deskhand, "{tool: 'computer_type', args: {text: 'a'}}"))
                    .lap("key", () -> perStep(deskhand, "{tool: 'computer_key', args: {keys: 'f7'}}"))
                    .lap("click", () -> perStep(deskhand, "{tool: 'computer_click', args: {x: 200, y: 200}}"))
                    .medians(2, 5);
            assertThat(probe.awaitEvents("release", 7 * STEPS)).hasSize(7 * STEPS);
            report.atMost(
                    "A step of a batch on an idle program: a character",
                    requireNonNull(times.get("text")),
                    "ms",
                    "",
                    30);
            report.atMost("A key, with its 12 ms down", requireNonNull(times.get("key")), "ms", "", 30);
            report.atMost("A click, with its 12 ms down", requireNonNull(times.get("click")), "ms", "", 30);
        }
    }

    private static double perStep(McpProcess deskhand, String step) {
        JsonNode batch = TestArguments.of("{steps: [" + String.join(", ", Collections.nCopies(STEPS, step)) + "]}");
        return InterleavedTimer.call(deskhand, "batch", batch) / STEPS;
    }
}
