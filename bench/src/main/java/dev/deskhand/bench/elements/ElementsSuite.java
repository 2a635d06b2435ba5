package dev.deskhand.bench.elements;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** {@code scripts/bench elements}. */
public final class ElementsSuite implements BenchmarkSuite {
    private static final int ROWS = 200;
    private static final String WHOLE =
            "{app_pid: %s, include_offscreen: true, max_nodes: 200000, max_chars: 2000000, timeout_ms: 120000}";
    private static final Set<String> CONTROLS = Set.of(
            "button",
            "check_box",
            "radio_button",
            "switch",
            "text_field",
            "text_area",
            "combo_box",
            "spin_button",
            "slider",
            "tab",
            "link");

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("widgets", ElementsSuite::widgets);
        parts.put("page", (scratch, report) -> page(scratch, report, true));
        parts.put("later-page", (scratch, report) -> page(scratch, report, false));
        parts.put("growth", ElementsSuite::growth);
        parts.put("pacing", PacingBenchmark::measure);
        parts.put("cells", ReadingBenchmark::cells);
        parts.put("chooser", ReadingBenchmark::chooser);
        parts.put("terminal", RecognitionBenchmark::measure);
        return parts;
    }

    private static void widgets(ScratchUser scratch, BenchmarkReport report) {
        try (ElementsBenchDesktop scene = ElementsBenchDesktop.widgetFactory(scratch)) {
            McpProcess xa11y = PeerProduct.XA11Y.start(scratch, scene.display.environment(), "mcp");
            JsonNode ours = TestArguments.of("{app_pid: %s}", scene.pid);
            JsonNode theirs = TestArguments.of("{pid: %s}", scene.pid);
            double first = InterleavedTimer.call(scene.deskhand, "computer_observe", ours);
            Map<String, Double> times = new InterleavedTimer()
                    .lap("ours", () -> InterleavedTimer.call(scene.deskhand, "computer_observe", ours))
                    .lap("theirs", () -> InterleavedTimer.call(xa11y, "tree", theirs))
                    .medians(10, 21);
            report.faster("Tree of gtk3-widget-factory", time(times, "ours"), "xa11y", time(times, "theirs"), 8);
            report.note("The first read of a new process", BenchmarkReport.millis(first), "");
            String outline =
                    scene.deskhand.ok("computer_observe", ours.toString()).text();
            String peer =
                    xa11y.ok("tree", "{pid: %s, max_depth: 64}", scene.pid).text();
            report.atMost(
                    "Its size",
                    outline.length(),
                    "characters",
                    "xa11y " + BenchmarkReport.number(peer.length()),
                    10_000);
            controls(outline, Json.parse(peer).path("tree"), report);
            toggle(scene, report);
        }
    }

    /** Counts the visible controls in the peer's tree, role by role, so that the check does not rest on our own view. */
    private static void controls(String outline, JsonNode tree, BenchmarkReport report) {
        Map<String, Long> visible = nodes(tree)
                .filter(node -> node.at("/states/visible").asBoolean(false)
                        && node.at("/bounds/x").asInt(-1) >= 0)
                .map(node -> node.path("role").asString())
                .filter(CONTROLS::contains)
                .collect(Collectors.groupingBy(ElementsSuite::kindOf, Collectors.counting()));
        Map<String, Long> listed = outline.lines()
                .filter(line -> line.contains("[ref="))
                .map(line -> line.strip().split(" ")[1])
                .collect(Collectors.groupingBy(ElementsSuite::kindOf, Collectors.counting()));
        long all = visible.values().stream().mapToLong(Long::longValue).sum();
        long present = visible.entrySet().stream()
                .mapToLong(kind -> Math.min(kind.getValue(), listed.getOrDefault(kind.getKey(), 0L)))
                .sum();
        report.row(
                "Its visible controls", present + " listed", "xa11y sees " + all, "", "all", all > 0 && present == all);
    }

    /** The two products draw the line between a field and an area differently. */
    private static String kindOf(String role) {
        return role.startsWith("text_") ? "text" : role;
    }

    private static void toggle(ElementsBenchDesktop scene, BenchmarkReport report) {
        JsonNode act = TestArguments.of(
                "{action: 'toggle', selector: %s, app_pid: %s, observe: 'changes'}",
                "check_box[visible='true'][enabled='true']:nth(2)", scene.pid);
        double millis = time(
                new InterleavedTimer()
                        .lap("ours", () -> InterleavedTimer.call(scene.deskhand, "computer_act", act))
                        .medians(1, 5),
                "ours");
        String reply = scene.deskhand.ok("computer_act", act.toString()).text();
        assertThat(reply).contains("; verified").containsPattern("~ .* check_box");
        report.atMost("Toggle a check box with observe: changes, one call", reply.length(), "characters", "", 499);
        report.note("Its time, with four spinners on screen", BenchmarkReport.millis(millis), "");
    }

    private static void page(ScratchUser scratch, BenchmarkReport report, boolean loadedFirst) {
        try (ElementsBenchDesktop scene = ElementsBenchDesktop.page(scratch, ROWS, loadedFirst)) {
            McpProcess xa11y = PeerProduct.XA11Y.start(scratch, scene.display.environment(), "mcp");
            // The peer's reads are slow, so ours is warmed up by itself.
            IntStream.range(0, 3).forEach(_ -> whole(scene, ROWS));
            Map<String, Double> times = new InterleavedTimer()
                    .lap(
                            "ours",
                            () -> InterleavedTimer.call(
                                    scene.deskhand, "computer_observe", TestArguments.of(WHOLE, scene.pid)))
                    .lap(
                            "theirs",
                            () -> InterleavedTimer.call(
                                    xa11y, "tree", TestArguments.of("{pid: %s, max_depth: 64}", scene.pid)))
                    .medians(0, 3);
            report.faster(
                    "Whole tree of a Chromium page of 200 rows" + (loadedFirst ? "" : ", opened after the first read"),
                    time(times, "ours"),
                    "xa11y (cut at 2,000 nodes)",
                    time(times, "theirs"),
                    15);
            report.atMost("Its size, with all 200 rows", whole(scene, ROWS).length(), "characters", "", 45_000);
        }
    }

    private static void growth(ScratchUser scratch, BenchmarkReport report) {
        try (ElementsBenchDesktop small = ElementsBenchDesktop.page(scratch, ROWS, true);
                ElementsBenchDesktop large = ElementsBenchDesktop.page(scratch, 10 * ROWS, true)) {
            whole(small, ROWS);
            whole(large, 10 * ROWS);
            Map<String, Double> times = new InterleavedTimer()
                    .lap(
                            "small",
                            () -> InterleavedTimer.call(
                                    small.deskhand, "computer_observe", TestArguments.of(WHOLE, small.pid)))
                    .lap(
                            "large",
                            () -> InterleavedTimer.call(
                                    large.deskhand, "computer_observe", TestArguments.of(WHOLE, large.pid)))
                    .medians(2, 5);
            report.within("The page at 2,000 rows", time(times, "large"), "200 rows", time(times, "small"), 12);
            memory(small.deskhand, "200 rows", large.deskhand, report);
        }
    }

    /** Of a process that has read ten times as much as another. */
    static void memory(McpProcess small, String itsWork, McpProcess large, BenchmarkReport report) {
        double less = ResidentMemory.peak(small.child().handle());
        double more = ResidentMemory.peak(large.child().handle());
        report.row(
                "Its peak resident memory",
                BenchmarkReport.number(more) + " MB",
                itsWork + " " + BenchmarkReport.number(less) + " MB",
                BenchmarkReport.number(more / less) + "x",
                "at most 12x",
                more <= 12 * less);
    }

    /** The outline, which must hold every part of every row. */
    private static String whole(ElementsBenchDesktop scene, int rows) {
        String outline = scene.deskhand.ok("computer_observe", WHOLE, scene.pid).text();
        for (String part : List.of("Row", "Link", "Field", "Button")) {
            assertThat(Pattern.compile("\"" + part + " (\\d+)\"")
                            .matcher(outline)
                            .results()
                            .map(match -> match.group(1))
                            .distinct()
                            .count())
                    .as(part)
                    .isEqualTo(rows);
        }
        return outline;
    }

    private static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(
                Stream.of(node), node.path("children").valueStream().flatMap(ElementsSuite::nodes));
    }

    static double time(Map<String, Double> times, String contender) {
        return requireNonNull(times.get(contender));
    }
}
