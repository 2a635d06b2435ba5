package dev.deskhand.bench.fleet;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.Memory;
import dev.deskhand.bench.measure.Race;
import dev.deskhand.bench.measure.Report;
import dev.deskhand.bench.measure.Suite;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.Client;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.Lab;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.TestDisplay;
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
public final class FleetSuite implements Suite {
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

    private static void executor(Scratch scratch, Report report) {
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
            JsonNode arguments = Arguments.of("{format: %s}", format);
            Map<String, Double> times = new Race()
                    .lap("native", () -> Race.call(here, "computer_screenshot", arguments))
                    .lap("remote", () -> Race.call(there, "computer_screenshot", arguments))
                    .medians(30, 100);
            report.within(
                    "Screenshot through the executor on loopback, " + format.toUpperCase(Locale.ROOT),
                    requireNonNull(times.get("remote")),
                    "native",
                    requireNonNull(times.get("native")),
                    1.5);
        }
    }

    private static void sandboxes(Scratch scratch, Report report) {
        try (var runtime = new RuntimeProcess(scratch, scratch.environment(), "--sandbox")) {
            List<Client> callers = IntStream.range(0, DESKTOPS)
                    .mapToObj(number -> runtime.rest("Deskhand-Caller", "caller" + number))
                    .toList();
            callers.getFirst().ok("computer_sessions", "{}");
            ProcessHandle process = runtime.child().handle();
            double before = Memory.proportionalTree(process);
            List<Path> folders = callers.stream()
                    .map(caller -> Path.of(
                            caller.ok("computer_start", "{image: 'desktop'}").string("exchange")))
                    .toList();
            callers.forEach(caller -> caller.ok("computer_screenshot", "{}"));
            double empty = Memory.proportionalTree(process);
            callers.forEach(caller ->
                    caller.ok("computer_launch", "{command: ['mousepad', 'exchange/text'], timeout_ms: 60000}"));

            var exact = new AtomicInteger();
            double millis = Race.millis(() -> {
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
                    exact + " exact, in " + Report.millis(millis),
                    "",
                    "",
                    "all",
                    exact.get() == DESKTOPS);
            report.note(
                    "Memory for each, the runtime's share included",
                    Report.number((empty - before) / DESKTOPS) + " MB",
                    "with an editor " + Report.number((Memory.proportionalTree(process) - before) / DESKTOPS) + " MB");
        }
    }

    private static void pods(Scratch scratch, Report report) {
        try (var lab = Lab.cluster();
                var pooled = new Scratch()) {
            lab.configure(scratch);
            lab.configure(pooled, "sandbox_pool: 1");
            var cold = McpProcess.deskhand(scratch, scratch.environment());
            var warm = McpProcess.deskhand(pooled, pooled.environment());
            Map<String, Double> times = new Race()
                    .before(() -> awaitReady(lab))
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
            double resting = cpuSeconds(lab, pod);
            Deadline.pause(Duration.ofSeconds(20));
            report.note(
                    "A pod at rest",
                    memoryOf(lab, pod),
                    Report.number((cpuSeconds(lab, pod) - resting) * 100 / 20) + "% of a core");
            Scratch.write(scratch.workspace().resolve("page.html"), "<button>Hello</button>");
            cold.ok("computer_files", "{action: 'put', path: 'page.html'}");
            cold.ok("computer_launch", "{command: ['chromium', 'exchange/page.html'], timeout_ms: 90000}");
            cold.ok("computer_find", "{selector: %s, timeout_ms: 30000}", "button[name='Hello']");
            report.note("A pod with Chromium showing a page", memoryOf(lab, pod), "");
            double shot = requireNonNull(new Race()
                    .lap("pod", () -> Race.call(cold, "computer_screenshot", Json.object()))
                    .medians(20, 50)
                    .get("pod"));
            report.note(
                    "Screenshot of a pod, through the API server",
                    Report.millis(shot),
                    cold.ok("computer_screenshot", "{}").images().getFirst().data().length / 1024 + " KB");
            cold.finish();
        }
    }

    private static double startAndStop(McpProcess agent) {
        double millis = Race.call(agent, "computer_start", Arguments.of("{image: 'desktop'}"))
                + Race.call(agent, "computer_screenshot", Json.object());
        agent.ok("computer_stop", "{}");
        return millis;
    }

    /** Until every pod that exists has a client on its executor's port. */
    private static void awaitReady(Lab lab) {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ofSeconds(1))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> lab.guests().stream().allMatch(lab::hasClient));
        Deadline.pause(Duration.ofSeconds(2));
    }

    /** What is the pod's own; the image's files are cached once for a whole node. */
    private static String memoryOf(Lab lab, String pod) {
        String bytes = Scratch.firstLine(lab.exec(
                pod,
                "awk",
                "/^total_(rss|shmem) / { sum += $2 } END { print sum }",
                "/sys/fs/cgroup/memory/memory.stat"));
        return Report.number(Double.parseDouble(bytes) / (1 << 20)) + " MB";
    }

    private static double cpuSeconds(Lab lab, String pod) {
        return Double.parseDouble(Scratch.firstLine(lab.exec(pod, "cat", "/sys/fs/cgroup/cpuacct/cpuacct.usage")))
                / 1e9;
    }
}
