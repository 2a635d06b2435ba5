package dev.deskhand.bench.fleet;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ContainerTestbed;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The {@code fleet} suite. Its {@code pods} part needs root, and what {@code scripts/setup --all} installs. */
public final class FleetSuite implements BenchmarkSuite {
    private static final int DESKTOPS = 20;
    private static final int POD_ROUNDS = 5;

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("executor", FleetSuite::executor);
        parts.put("sandboxes", FleetSuite::sandboxes);
        parts.put("pods", FleetSuite::pods);
        return parts;
    }

    private static void executor(ScratchUser scratch, BenchmarkReport report) {
        var display = TestDisplay.start(scratch, 1920, 1080);
        display.start("gtk3-widget-factory");
        var executor = ExecutorProcess.start(scratch, display.environment());
        scratch.configure(executor.configuration());
        var here = McpProcess.deskhand(scratch, display.environment());
        var there = McpProcess.deskhand(scratch, scratch.environment());
        here.ok("computer_start", "{endpoint: 'native'}");
        there.ok("computer_start", "{endpoint: %s}", executor.url());
        there.ok("computer_find", "{selector: 'button', timeout_ms: 30000}");
        for (String format : List.of("png", "jpeg")) {
            JsonNode arguments = TestArguments.of("{format: %s}", format);
            Map<String, Double> times = new InterleavedTimer()
                    .lap("native", () -> InterleavedTimer.call(here, "computer_screenshot", arguments))
                    .lap("remote", () -> InterleavedTimer.call(there, "computer_screenshot", arguments))
                    .medians(30, 100);
            report.within(
                    "Screenshot through the executor on loopback, " + format.toUpperCase(Locale.ROOT),
                    requireNonNull(times.get("remote")),
                    "native",
                    requireNonNull(times.get("native")),
                    1.5);
        }
    }

    private static void sandboxes(ScratchUser scratch, BenchmarkReport report) {
        try (var runtime = new RuntimeProcess(scratch, scratch.environment(), "--sandbox")) {
            List<ToolClient> callers = IntStream.range(0, DESKTOPS)
                    .mapToObj(number -> runtime.rest("Deskhand-Caller", "caller" + number))
                    .toList();
            callers.getFirst().ok("computer_sessions", "{}");
            ProcessHandle process = runtime.child().handle();
            double before = ResidentMemory.proportionalTree(process);
            List<Path> folders = callers.stream()
                    .map(caller -> Path.of(
                            caller.ok("computer_start", "{image: 'desktop'}").string("exchange")))
                    .toList();
            callers.forEach(caller -> caller.ok("computer_screenshot", "{}"));
            double empty = ResidentMemory.proportionalTree(process);
            callers.forEach(caller ->
                    caller.ok("computer_launch", "{command: ['mousepad', 'exchange/text'], timeout_ms: 60000}"));

            var exact = new AtomicInteger();
            double millis = InterleavedTimer.millis(() -> {
                try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                    IntStream.range(0, DESKTOPS)
                            .forEach(number -> threads.execute(() -> {
                                String text = ("Desktop " + number + ": Grüße, привет, 你好 "
                                                + Character.toString(0x1F600 + number) + ". ")
                                        .repeat(5);
                                callers.get(number).ok("computer_type", "{text: %s, timeout_ms: 120000}", text);
                                callers.get(number).ok("computer_key", "{keys: ['ctrl', 's'], timeout_ms: 120000}");
                                await().atMost(Duration.ofMinutes(1))
                                        .ignoreExceptions()
                                        .until(() -> Files.readString(
                                                        folders.get(number).resolve("text"))
                                                .equals(text));
                                exact.incrementAndGet();
                            }));
                }
            });
            report.row(
                    DESKTOPS + " sandboxes on one runtime, each typing and saving its own text",
                    exact + " exact, in " + BenchmarkReport.millis(millis),
                    "",
                    "",
                    "all",
                    exact.get() == DESKTOPS);
            report.note(
                    "Memory for each, the runtime's share included",
                    BenchmarkReport.number((empty - before) / DESKTOPS) + " MB",
                    "with an editor "
                            + BenchmarkReport.number((ResidentMemory.proportionalTree(process) - before) / DESKTOPS)
                            + " MB");
        }
    }

    private static void pods(ScratchUser scratch, BenchmarkReport report) {
        try (var testbed = ContainerTestbed.cluster();
                var pooled = new ScratchUser()) {
            testbed.configure(scratch);
            testbed.configure(pooled, "sandbox_pool: 1");
            var cold = McpProcess.deskhand(scratch, scratch.environment());
            var warm = McpProcess.deskhand(pooled, pooled.environment());
            Map<String, Double> times = new InterleavedTimer()
                    .before(() -> awaitReady(testbed))
                    .lap("cold", () -> startAndStop(cold))
                    .lap("warm", () -> startAndStop(warm))
                    .medians(1, POD_ROUNDS);
            report.faster(
                    "Session start to first screenshot, from the warm pool",
                    requireNonNull(times.get("warm")),
                    "a cold pod",
                    requireNonNull(times.get("cold")),
                    5);

            warm.finish();
            String pod = cold.ok("computer_start", "{image: 'desktop'}")
                    .string("endpoint")
                    .replace("sandbox:", "");
            cold.ok("computer_screenshot", "{}");
            double resting = cpuSeconds(testbed, pod);
            Deadline.pause(Duration.ofSeconds(20));
            report.note(
                    "A pod at rest",
                    memoryOf(testbed, pod),
                    BenchmarkReport.number((cpuSeconds(testbed, pod) - resting) * 100 / 20) + "% of a core");
            ScratchUser.write(scratch.workspace().resolve("page.html"), "<button>Hello</button>");
            cold.ok("computer_files", "{action: 'put', path: 'page.html'}");
            cold.ok("computer_launch", "{command: ['chromium', 'exchange/page.html'], timeout_ms: 90000}");
            cold.ok("computer_find", "{selector: %s, timeout_ms: 30000}", "button[name='Hello']");
            report.note("A pod with Chromium showing a page", memoryOf(testbed, pod), "");
            double shot = requireNonNull(new InterleavedTimer()
                    .lap("pod", () -> InterleavedTimer.call(cold, "computer_screenshot", Json.object()))
                    .medians(20, 50)
                    .get("pod"));
            report.note(
                    "Screenshot of a pod, through the API server",
                    BenchmarkReport.millis(shot),
                    cold.ok("computer_screenshot", "{}").images().getFirst().data().length / 1024 + " KB");
            cold.finish();
        }
    }

    private static double startAndStop(McpProcess agent) {
        double millis = InterleavedTimer.call(agent, "computer_start", TestArguments.of("{image: 'desktop'}"))
                + InterleavedTimer.call(agent, "computer_screenshot", Json.object());
        agent.ok("computer_stop", "{}");
        return millis;
    }

    /** Until every pod that exists has a client on its executor's port. */
    private static void awaitReady(ContainerTestbed testbed) {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ofSeconds(1))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> testbed.guests().stream().allMatch(testbed::hasClient));
        Deadline.pause(Duration.ofSeconds(2));
    }

    /** What is the pod's own; the image's files are cached once for a whole node. */
    private static String memoryOf(ContainerTestbed testbed, String pod) {
        String bytes = ScratchUser.firstLine(testbed.exec(
                pod,
                "awk",
                "/^total_(rss|shmem) / { sum += $2 } END { print sum }",
                "/sys/fs/cgroup/memory/memory.stat"));
        return BenchmarkReport.number(Double.parseDouble(bytes) / (1 << 20)) + " MB";
    }

    private static double cpuSeconds(ContainerTestbed testbed, String pod) {
        return Double.parseDouble(
                        ScratchUser.firstLine(testbed.exec(pod, "cat", "/sys/fs/cgroup/cpuacct/cpuacct.usage")))
                / 1e9;
    }
}
