package dev.deskhand.bench.desktop;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Screenshots of a busy 1080p desktop: a window full of controls, and an editor full of text that scrolls. */
final class ScreenshotBenchmark {
    private static final String JPEG = "{format: 'jpeg'}";
    private static final String PNG = "{}";
    private static final String UNSCALED = "{max_dimension: 0}";
    private static final int SERIES = 10_000;

    private final McpProcess deskhand;
    private final McpProcess xa11y;
    private final McpProcess stagehand;
    private int turns;

    private ScreenshotBenchmark(ScratchUser scratch) {
        TestDisplay display = TestDisplay.start(scratch, 1920, 1080);
        deskhand = McpProcess.deskhand(scratch, display.environment());
        xa11y = PeerProduct.XA11Y.start(scratch, display.environment(), "mcp");
        // A process of its own sets the scene, so that the measured one does nothing else.
        stagehand = McpProcess.deskhand(scratch, display.environment());
        display.start("gtk3-widget-factory");
        place("widget-factory", 0, 30, 1400, 1040);
        display.start("mousepad", SourceTree.root().resolve("LICENSE").toString());
        place("LICENSE", 1100, 30, 820, 1040);
    }

    static void speed(ScratchUser scratch, BenchmarkReport report) {
        var scene = new ScreenshotBenchmark(scratch);
        var timer = new InterleavedTimer()
                .before(scene::scroll)
                .lap("xa11y", () -> InterleavedTimer.call(scene.xa11y, "screenshot", Json.object()));
        Stream.of(JPEG, PNG, UNSCALED).forEach(kind -> timer.lap(kind, () -> scene.shoot(kind)));
        Map<String, Double> times = timer.medians(20, 40);
        double peer = requireNonNull(times.get("xa11y"));
        report.faster("Screenshot, JPEG at 1280 px", requireNonNull(times.get(JPEG)), "xa11y", peer, 8);
        report.faster("Screenshot, the default PNG", requireNonNull(times.get(PNG)), "xa11y", peer, 4);
        report.faster("Screenshot, unscaled PNG", requireNonNull(times.get(UNSCALED)), "xa11y", peer, 2);

        byte[] before = scene.deskhand
                .ok("computer_screenshot", UNSCALED)
                .images()
                .getFirst()
                .data();
        scene.scroll();
        byte[] after = scene.deskhand
                .ok("computer_screenshot", UNSCALED)
                .images()
                .getFirst()
                .data();
        assertThat(Arrays.equals(before, after)).as("the desktop stood still").isFalse();
        int theirs = scene.xa11y.ok("screenshot", "{}").images().getFirst().data().length;
        report.note("Size of the unscaled PNG", after.length / 1024 + " KB", "xa11y " + theirs / 1024 + " KB");
    }

    static void memory(ScratchUser scratch, BenchmarkReport report) {
        var scene = new ScreenshotBenchmark(scratch);
        scene.deskhand.tools();
        scene.xa11y.tools();
        report.atMost("Resident memory, idle", resident(scene.deskhand), "MB", scene.peerMemory(), 110);
        IntStream.range(0, 20).forEach(_ -> scene.xa11y.ok("screenshot", "{}"));
        var samples = new ArrayList<Double>();
        for (int shot = 1; shot <= SERIES; shot++) {
            var _ = scene.shoot(shot % 10 == 0 ? UNSCALED : shot % 2 == 0 ? PNG : JPEG);
            if (shot % 100 == 0) {
                scene.scroll();
                samples.add(resident(scene.deskhand));
            }
        }
        report.atMost("Resident memory, most while in use", Collections.max(samples), "MB", scene.peerMemory(), 200);
        double early = InterleavedTimer.median(samples.subList(10, 20));
        double late = InterleavedTimer.median(samples.subList(90, 100));
        report.row(
                "Resident memory, screenshots 9,001 to 10,000",
                BenchmarkReport.number(late) + " MB",
                "1,001 to 2,000: " + BenchmarkReport.number(early) + " MB",
                BenchmarkReport.number(late / early) + "x",
                "flat (1.05x)",
                late <= early * 1.05);
    }

    private double shoot(String kind) {
        return InterleavedTimer.call(deskhand, "computer_screenshot", TestArguments.of(kind));
    }

    /** Goes down and up the text by turns, and lets the editor finish drawing. */
    private void scroll() {
        stagehand.ok(
                "computer_scroll",
                "{x: 1500, y: 500, amount: 1, direction: %s}",
                turns++ / 10 % 2 == 0 ? "down" : "up");
        LockSupport.parkNanos(Duration.ofMillis(60).toNanos());
    }

    private void place(String title, int x, int y, int w, int h) {
        JsonNode found = await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> stagehand
                                .ok("computer_windows", "{app: %s}", title)
                                .metadata()
                                .path("windows"),
                        windows -> !windows.isEmpty());
        stagehand.ok(
                "computer_window",
                "{window_id: %s, action: 'move', x: %s, y: %s, w: %s, h: %s}",
                found.path(0).path("id"),
                x,
                y,
                w,
                h);
    }

    private String peerMemory() {
        return "xa11y " + BenchmarkReport.number(resident(xa11y)) + " MB";
    }

    private static double resident(McpProcess server) {
        return ResidentMemory.residentTree(server.child().handle());
    }
}
