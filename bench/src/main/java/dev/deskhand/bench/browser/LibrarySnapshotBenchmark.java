package dev.deskhand.bench.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.testkit.LibraryApps;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.VisibleContent;
import java.util.ArrayList;
import java.util.List;

/** The size of a snapshot of each application made of a real library, and whether anything visible is missing from it. */
final class LibrarySnapshotBenchmark {
    private static final double MOST_SHARE = 0.6;

    private LibrarySnapshotBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (var apps = new LibraryApps();
                var ours = RowsSite.deskhand(scratch);
                var peer = RowsSite.playwright(scratch)) {
            int ourChars = 0;
            int theirChars = 0;
            var allMissing = new ArrayList<String>();
            for (LibraryApps.App app : LibraryApps.App.values()) {
                String url = apps.url(app);
                peer.ok("browser_navigate", "{url: %s}", url);
                // Observing waits until the application has drawn itself.
                ours.ok("browse_open", "{url: %s, wait_until: 'load', observe: 'changes', timeout_ms: 60000}", url);
                String snapshot = ours.ok("browse_snapshot", "{}").text();
                String theirs = peer.ok("browser_snapshot", "{}").text();
                assertThat(theirs).contains("heading");
                List<String> missing = VisibleContent.missingFrom(snapshot, ours);
                row(app.toString(), snapshot.length(), theirs.length(), missing, report);
                ourChars += snapshot.length();
                theirChars += theirs.length();
                allMissing.addAll(missing);
            }
            row("all of them", ourChars, theirChars, allMissing, report);
        }
    }

    private static void row(String what, int ours, int theirs, List<String> missing, BenchmarkReport report) {
        double share = (double) ours / theirs;
        report.row(
                "Snapshot of " + what,
                BenchmarkReport.number(ours) + " characters",
                PeerProduct.PLAYWRIGHT + " " + BenchmarkReport.number(theirs),
                BenchmarkReport.number(share) + "x its size, " + (missing.isEmpty() ? "nothing" : missing) + " missing",
                "at most " + MOST_SHARE + "x, nothing visible missing",
                share <= MOST_SHARE && missing.isEmpty());
    }
}
