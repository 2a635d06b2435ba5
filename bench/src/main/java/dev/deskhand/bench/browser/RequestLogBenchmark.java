package dev.deskhand.bench.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.LoopbackSite;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What it takes to learn why a form's request failed, and what a page that never stops requesting costs. */
final class RequestLogBenchmark {
    private static final String REASON = "qty must be a number";
    private static final int REQUESTS = 12_000;
    private static final Duration LONGEST = Duration.ofSeconds(150);

    private static final String FORM = """
            <!doctype html><title>Order</title>
            <form onsubmit="fetch('/order', {method: 'POST', body: new URLSearchParams(new FormData(this))})
                .then(answer => answer.json()); return false">
            <label>Quantity <input name=qty value=two></label><button>Order</button></form>""";

    private static final String POLLING = """
            <!doctype html><title>Polling</title><script>
            const poll = () => fetch('/poll', {method: 'POST', body: 'x'.repeat(8000)})
                .then(answer => answer.text()).then(text => console.log(text.slice(0, 500))).finally(poll);
            for (let n = 0; n < 6; n++) poll();
            </script>""";

    private RequestLogBenchmark() {}

    /** Each side takes its shortest way to the request's body and the server's answer, using only what replies told it. */
    static void measureDiagnosis(ScratchUser scratch, BenchmarkReport report) {
        var refusal = new LoopbackSite.Page(422, "Content-Type", "application/json", "{\"error\":\"" + REASON + "\"}");
        try (var site = new LoopbackSite(
                        (address, _) -> address.getPath().equals("/order") ? refusal : LoopbackSite.Page.html(FORM));
                var ours = RowsSite.deskhand(scratch);
                var peer = RowsSite.playwright(scratch)) {
            ours.ok("browse_open", "{url: %s}", site.url("/"));
            String clicked = ours.ok("browse_click", "{target: 'Order', observe: 'changes'}")
                    .text();
            List<String> ourReplies = List.of(
                    clicked,
                    ours.ok("browse_network", "{id: %s}", numberIn(clicked, "id=(\\d+)"))
                            .text());

            peer.ok("browser_navigate", "{url: %s}", site.url("/"));
            var theirReplies = new ArrayList<String>();
            theirReplies.add(peer.ok("browser_click", "{target: 'button'}").text());
            theirReplies.add(peer.ok("browser_network_requests", "{}").text());
            int index = numberIn(theirReplies.getLast(), "(\\d+)\\. \\[POST]");
            for (String part : List.of("request-body", "response-body")) {
                theirReplies.add(peer.ok("browser_network_request", "{index: %s, part: %s}", index, part)
                        .text());
            }

            for (List<String> replies : List.of(ourReplies, theirReplies)) {
                assertThat(String.join("\n", replies)).contains("qty=two", "422", REASON);
            }
            report.atMost(
                    "Find why a form's request failed, after opening",
                    ourReplies.size(),
                    "calls",
                    PeerProduct.PLAYWRIGHT + " " + theirReplies.size(),
                    2);
        }
    }

    /** The logs are full within the first quarter, so whatever is added after the second would be a leak. */
    static void measureMemory(ScratchUser scratch, BenchmarkReport report) {
        var served = new AtomicInteger();
        String answer = "y".repeat(8000);
        try (var site = new LoopbackSite((address, _) -> address.getPath().equals("/poll")
                        ? new LoopbackSite.Page(
                                served.incrementAndGet() % 2 == 0 ? 200 : 500, "Content-Type", "text/plain", answer)
                        : LoopbackSite.Page.html(POLLING));
                var ours = RowsSite.deskhand(scratch)) {
            ours.ok("browse_open", "{url: %s}", site.url("/"));
            var early = new ArrayList<Double>();
            var late = new ArrayList<Double>();
            Deadline limit = Deadline.after(LONGEST);
            while (served.get() < REQUESTS) {
                limit.sleep(Duration.ofMillis(100), "waiting for " + REQUESTS + " requests");
                int quarter = served.get() * 4 / REQUESTS;
                if (quarter == 1 || quarter == 3) {
                    (quarter == 1 ? early : late)
                            .add(ResidentMemory.resident(ours.child().handle()));
                }
            }
            assertThat(ours.ok("browse_network", "{limit: 1}").text()).contains("older entries were dropped");
            double before = InterleavedTimer.median(early);
            report.atMost(
                    "Resident memory in the last 3,000 of a page's 12,000 requests",
                    InterleavedTimer.median(late),
                    "MB",
                    "in the second 3,000, " + BenchmarkReport.number(before) + " MB",
                    Math.ceil(before * 1.15));
        }
    }

    private static int numberIn(String reply, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(reply);
        assertThat(found.find()).as(reply).isTrue();
        return Integer.parseInt(found.group(1));
    }
}
