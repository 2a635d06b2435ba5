package dev.deskhand.bench.desktop;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Clicks and keys, judged by what a real GTK program received. */
final class InputBenchmark {
    private static final String KEYS = "The quick brown fox jumps over 13 dogs. ".repeat(25);
    private static final List<String> MIXED = List.of("Grüße @ <zoé> ^`~ y/z_1", "Привет 你好 😀 €");

    /** One product's way to type. */
    private record Typist(String name, Consumer<String> types) {}

    private final TestDisplay display;
    private final ProbeWindow probe;
    private final McpProcess deskhand;
    private final McpProcess xa11y;

    private InputBenchmark(ScratchUser scratch) {
        display = TestDisplay.start(scratch, 1920, 1080);
        probe = ProbeWindow.titled("Target").at(100, 100).size(800, 600).start(display);
        deskhand = McpProcess.deskhand(scratch, display.environment());
        xa11y = PeerProduct.XA11Y.start(scratch, display.environment(), "mcp");
    }

    static void speed(ScratchUser scratch, BenchmarkReport report) {
        var desk = new InputBenchmark(scratch);
        var clicks = new AtomicInteger();
        Supplier<JsonNode> point = () -> TestArguments.of("{x: %s, y: 300}", 200 + clicks.incrementAndGet() % 20 * 20);
        InterleavedTimer clicking = new InterleavedTimer()
                .before(() -> desk.probe.awaitEvents("release", clicks.get()))
                .lap("ours", () -> InterleavedTimer.call(desk.deskhand, "computer_click", point.get()))
                .lap("peer", () -> InterleavedTimer.call(desk.xa11y, "click", point.get()));
        Map<String, Double> click = clicking.medians(30, 100);
        report.faster(
                "Click, down for 12 ms and in step with the program",
                requireNonNull(click.get("ours")),
                "xa11y",
                requireNonNull(click.get("peer")),
                1);

        Map<String, Double> keys = new InterleavedTimer()
                .before(desk::clear)
                .add("ours", () -> desk.deliver(desk.deskhand, "computer_type"))
                .add("peer", () -> desk.deliver(desk.xa11y, "type"))
                .medians(2, 11);
        report.faster(
                "1,000 keys, until the program has them",
                requireNonNull(keys.get("ours")),
                "xa11y",
                requireNonNull(keys.get("peer")),
                1);

        for (int i = 0; i < 1_000; i++) {
            var _ = InterleavedTimer.call(desk.deskhand, "computer_click", point.get());
        }
        Map<String, Double> warm = clicking.medians(30, 100);
        report.faster(
                "Click, after 1,000 more",
                requireNonNull(warm.get("ours")),
                "xa11y",
                requireNonNull(warm.get("peer")),
                1);
    }

    static void exactness(ScratchUser scratch, BenchmarkReport report) {
        var desk = new InputBenchmark(scratch);
        McpProcess computerUse = PeerProduct.COMPUTER_USE.start(scratch, desk.display.environment());
        List<Typist> typists = List.of(
                new Typist("Deskhand", text -> desk.deskhand.call("computer_type", "{text: %s}", text)),
                new Typist("xa11y", text -> desk.xa11y.call("type", "{text: %s}", text)),
                new Typist(
                        "computer-use-mcp", text -> computerUse.call("computer", "{action: 'type', text: %s}", text)));
        List<String> keyboards = List.of("us", "de", "fr", "ru", "us with Caps Lock");
        int trials = keyboards.size() * MIXED.size();
        List<Long> exact = typists.stream()
                .map(typist -> keyboards.stream()
                        .mapToLong(keyboard -> MIXED.stream()
                                .filter(text -> desk.isExact(typist, keyboard, text))
                                .count())
                        .sum())
                .toList();
        String peers = IntStream.range(1, typists.size())
                .mapToObj(i -> typists.get(i).name() + " " + exact.get(i))
                .collect(Collectors.joining(", "));
        report.row(
                "Mixed-script text exact (us, de, fr, ru, Caps Lock)",
                exact.getFirst() + " of " + trials,
                peers,
                "",
                "all",
                exact.getFirst() == trials);
    }

    private boolean isExact(Typist typist, String keyboard, String text) {
        display.run("setxkbmap", keyboard.substring(0, 2));
        clear();
        Runnable capsLock =
                keyboard.endsWith("Lock") ? () -> deskhand.ok("computer_key", "{keys: ['capslock']}") : () -> {};
        capsLock.run();
        try {
            typist.types().accept(text);
            await().atMost(Duration.ofSeconds(1)).until(() -> probe.text().equals(text));
            return true;
        } catch (ConditionTimeoutException _) {
            return false;
        } finally {
            capsLock.run();
        }
    }

    private void deliver(McpProcess server, String tool) {
        server.ok(tool, "{text: %s}", KEYS);
        probe.awaitText(KEYS);
    }

    private void clear() {
        deskhand.ok("computer_key", "{keys: ['ctrl', 'a'], window_id: %s}", probe.windowId());
        deskhand.ok("computer_key", "{keys: ['backspace']}");
        probe.awaitText("");
    }
}
