package dev.deskhand.bench.browser;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.core.text.Texts;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A plain click beside agent-browser's, a click on a covered button, and one that observes its effect. */
final class BrowserClickBenchmark {
    private static final int WARM_UPS = 5;
    private static final int ROUNDS = 31;

    private BrowserClickBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (var site = new RowsSite();
                var ours = RowsSite.deskhand(scratch);
                var peer = PeerProduct.agentBrowser(scratch)) {
            try {
                ours.ok("browse_open", "{url: %s}", site.url(200));
                peer.ok("agent_browser_open", "{url: %s}", site.url(200));
                race(ours, peer, report);
            } finally {
                // Its browser belongs to a daemon that would outlive it.
                peer.call("agent_browser_close", "{}");
            }
        }
    }

    /** A click with {@code changes}, beside the click of a peer that also waits for what it sets off. */
    static void measureObserved(ScratchUser scratch, BenchmarkReport report) {
        String name = PeerProduct.PLAYWRIGHT.toString();
        int rounds = 11;
        try (var site = new RowsSite();
                var ours = RowsSite.deskhand(scratch);
                var peer = RowsSite.playwright(scratch)) {
            ours.ok("browse_open", "{url: %s}", site.url(200));
            peer.ok("browser_navigate", "{url: %s}", site.url(200));
            JsonNode ourClick =
                    TestArguments.of("{target: %s, observe: 'changes'}", refIn(ours.ok("browse_snapshot", "{}")));
            JsonNode theirClick = TestArguments.of("{target: %s}", refIn(peer.ok("browser_snapshot", "{}")));
            Map<String, Double> times = new InterleavedTimer()
                    .lap("ours", () -> InterleavedTimer.call(ours, "browse_click", ourClick))
                    .lap(name, () -> InterleavedTimer.call(peer, "browser_click", theirClick))
                    .medians(WARM_UPS, rounds);
            assertThat(peer.ok("browser_snapshot", "{}").text()).contains((WARM_UPS + rounds) + " in all");
            assertThat(ours.ok("browse_click", "{target: 'Save 5', observe: 'changes'}")
                            .text())
                    .endsWith("~ text \"Saved row 5, " + (WARM_UPS + rounds + 1) + " in all\"");
            report.faster(
                    "Click with `observe: changes`",
                    requireNonNull(times.get("ours")),
                    name,
                    requireNonNull(times.get(name)),
                    5);
        }
    }

    private static void race(McpProcess ours, McpProcess peer, BenchmarkReport report) {
        String name = PeerProduct.AGENT_BROWSER.toString();
        String ourRef = refIn(ours.ok("browse_snapshot", "{}"));
        String theirRef = "@" + refIn(peer.ok("agent_browser_snapshot", "{}"));
        Map<String, Double> times = new InterleavedTimer()
                .lap(
                        "ours",
                        () -> InterleavedTimer.call(ours, "browse_click", TestArguments.of("{target: %s}", ourRef)))
                .lap(
                        name,
                        () -> InterleavedTimer.call(
                                peer, "agent_browser_click", TestArguments.of("{selector: %s}", theirRef)))
                .medians(WARM_UPS, ROUNDS);
        String all = "Saved row 5, " + (WARM_UPS + ROUNDS) + " in all";
        assertThat(ours.ok("browse_eval", "{expression: 'said.textContent'}").text())
                .contains(all);
        assertThat(peer.ok("agent_browser_eval", "{script: 'said.textContent'}").text())
                .contains(all);
        report.within("Click", requireNonNull(times.get("ours")), name, requireNonNull(times.get(name)), 1.2);

        Map<String, Double> refusals = new InterleavedTimer()
                .add(
                        "ours",
                        () -> assertThat(ours.call("browse_click", "{target: 'css=#covered'}")
                                        .failedWith("not_actionable")
                                        .text())
                                .contains("Cookie banner"))
                .add(
                        name,
                        () -> assertThat(peer.call("agent_browser_click", "{selector: '#covered'}")
                                        .ok())
                                .isFalse())
                .medians(1, 5);
        report.atMost(
                "Click on a covered button, until the error that names the cover",
                requireNonNull(refusals.get("ours")),
                "ms",
                name + " " + BenchmarkReport.millis(requireNonNull(refusals.get(name))),
                1000);

        String observed = ours.ok("browse_click", "{target: %s, observe: 'changes'}", ourRef)
                .text();
        assertThat(observed).contains((WARM_UPS + ROUNDS + 1) + " in all");
        report.atMost("Click with `observe: changes`, in one call", observed.length(), "characters", "", 499);
    }

    private static String refIn(ToolReply snapshot) {
        Matcher found = Pattern.compile("button \"Save 5\" \\[ref=(e\\d+)").matcher(snapshot.text());
        assertThat(found.find()).as(() -> Texts.cut(snapshot.text(), 1000)).isTrue();
        return found.group(1);
    }
}
