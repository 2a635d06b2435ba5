package dev.deskhand.bench.wayland;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestCompositor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** Both sides deliver the same monitor, which shows a window full of controls, unscaled and as PNG. */
public final class WaylandSuite implements BenchmarkSuite {
    private static final String UNSCALED = "{display: %s, max_dimension: 0}";
    private static final int SERIES = 3000;

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("screenshots", WaylandSuite::speed);
        parts.put("memory", WaylandSuite::memory);
        return parts;
    }

    private static void speed(ScratchUser scratch, BenchmarkReport report) {
        TestCompositor sway = TestCompositor.sway(scratch);
        McpProcess deskhand = scene(scratch, sway);
        String file = scratch.root().resolve("grim.png").toString();
        for (int display = 0; display < 2; display++) {
            String output = "HEADLESS-" + (display + 1);
            JsonNode arguments = TestArguments.of(UNSCALED, display);
            Map<String, Double> times = new InterleavedTimer()
                    // Otherwise each lap would begin just after a frame, which is the worst moment.
                    .before(() ->
                            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(20_000_000, 40_000_000)))
                    .lap("ours", () -> InterleavedTimer.call(deskhand, "computer_screenshot", arguments))
                    .add("grim", () -> sway.run("grim", "-o", output, file))
                    .medians(20, 40);
            report.faster(
                    display == 0 ? "Screenshot on sway, 1280x800" : "Screenshot on sway, 1600x1200 at scale 2",
                    requireNonNull(times.get("ours")),
                    "grim",
                    requireNonNull(times.get("grim")),
                    2);
        }
    }

    private static void memory(ScratchUser scratch, BenchmarkReport report) {
        McpProcess deskhand = scene(scratch, TestCompositor.sway(scratch));
        var samples = new ArrayList<Double>();
        for (int shot = 1; shot <= SERIES; shot++) {
            var _ = InterleavedTimer.call(
                    deskhand, "computer_screenshot", TestArguments.of(UNSCALED, shot % 10 == 0 ? 1 : 0));
            if (shot % 50 == 0) {
                samples.add(ResidentMemory.residentTree(deskhand.child().handle()));
            }
        }
        double early = InterleavedTimer.median(samples.subList(20, 30));
        double late = InterleavedTimer.median(samples.subList(50, 60));
        report.row(
                "Resident memory on sway, screenshots 2,501 to 3,000",
                BenchmarkReport.number(late) + " MB",
                "1,001 to 1,500: " + BenchmarkReport.number(early) + " MB",
                BenchmarkReport.number(late / early) + "x",
                "flat (1.05x)",
                late <= early * 1.05);
    }

    private static McpProcess scene(ScratchUser scratch, TestCompositor sway) {
        McpProcess deskhand = McpProcess.deskhand(scratch, sway.environment());
        for (int display = 0; display < 2; display++) {
            sway.swaymsg("focus output HEADLESS-" + (display + 1));
            sway.start("gtk3-widget-factory");
            long wanted = display + 1L;
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> deskhand.ok("computer_windows", "{}").number("count") >= wanted);
            sway.swaymsg("fullscreen enable");
            assertThat(deskhand.ok("computer_screenshot", UNSCALED, display)
                            .metadata()
                            .path("blank")
                            .asBoolean())
                    .isFalse();
        }
        return deskhand;
    }
}
