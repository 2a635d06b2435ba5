package dev.deskhand.bench.browser;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The time and size of a whole snapshot, and how the time grows with the page. */
final class PageSnapshotBenchmark {
    private static final int ROWS = 200;

    private PageSnapshotBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        String peerName = PeerProduct.PLAYWRIGHT.toString();
        try (var site = new RowsSite();
                var ours = RowsSite.deskhand(scratch);
                var peer = RowsSite.playwright(scratch)) {
            ours.ok("browse_open", "{page: 'large', url: %s}", site.url(10 * ROWS));
            ours.ok("browse_open", "{page: 'small', url: %s}", site.url(ROWS));
            peer.ok("browser_navigate", "{url: %s}", site.url(ROWS));
            int ourChars = whole(ours, "small", ROWS).length();
            whole(ours, "large", 10 * ROWS);
            String theirs = peer.ok("browser_snapshot", "{}").text();
            assertThat(theirs).contains("Save " + ROWS);
            Map<String, Double> times = new InterleavedTimer()
                    .lap("small", () -> InterleavedTimer.call(ours, "browse_snapshot", arguments("small")))
                    .lap("large", () -> InterleavedTimer.call(ours, "browse_snapshot", arguments("large")))
                    .lap(peerName, () -> InterleavedTimer.call(peer, "browser_snapshot", Json.object()))
                    .medians(3, 11);
            double small = requireNonNull(times.get("small"));
            report.within("Whole snapshot", small, peerName, requireNonNull(times.get(peerName)), 1);
            double share = (double) ourChars / theirs.length();
            report.row(
                    "Whole snapshot, every control with a ref",
                    BenchmarkReport.number(ourChars) + " characters",
                    peerName + " " + BenchmarkReport.number(theirs.length()),
                    BenchmarkReport.number(share) + "x its size",
                    "at most 0.5x",
                    share <= 0.5);
            report.within("Snapshot of ten times the rows", requireNonNull(times.get("large")), "200 rows", small, 12);
        }
    }

    private static JsonNode arguments(String page) {
        return TestArguments.of("{page: %s, max_chars: 1000000}", page);
    }

    private static String whole(McpProcess ours, String page, int rows) {
        String text = ours.submit("browse_snapshot", arguments(page), new Cancellation())
                .join()
                .succeeded()
                .text();
        assertThat(text.lines().filter(line -> line.contains("[ref=e"))).hasSize(3 * rows + 1);
        assertThat(text).contains("\"Item " + rows + "\"").doesNotContain("truncated");
        return text;
    }
}
