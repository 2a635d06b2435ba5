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
    private static final Duration LONGEST = Duration.ofMinutes(2);
    private static final int UNTIL_FULL = 2500;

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

    /** Whatever is added once the logs are full would be a leak. */
    static void measureMemory(ScratchUser scratch, BenchmarkReport report) {
        var served = new AtomicInteger();
        String answer = "y".repeat(8000);
        try (var site = new LoopbackSite((address, _) -> address.getPath().equals("/poll")
                        ? new LoopbackSite.Page(
                                served.incrementAndGet() % 2 == 0 ? 200 : 500, "Content-Type", "text/plain", answer)
                        : LoopbackSite.Page.html(POLLING));
                var ours = RowsSite.deskhand(scratch)) {
            ours.ok("browse_open", "{url: %s}", site.url("/"));
            var resident = new ArrayList<Double>();
            Deadline limit = Deadline.after(LONGEST);
            while (served.get() < REQUESTS && !limit.expired()) {
                limit.idle(Duration.ofMillis(100));
                if (served.get() > UNTIL_FULL) {
                    resident.add(ResidentMemory.resident(ours.child().handle()));
                }
            }
            assertThat(resident).as("samples after %d requests", served.get()).hasSizeGreaterThan(30);
            assertThat(ours.ok("browse_network", "{limit: 1}").text()).contains("older entries were dropped");
            int third = resident.size() / 3;
            double before = InterleavedTimer.median(resident.subList(0, third));
            report.atMost(
                    "Resident memory late in a page's " + served.get() + " requests",
                    InterleavedTimer.median(resident.subList(2 * third, resident.size())),
                    "MB",
                    "when the logs had just filled, " + BenchmarkReport.number(before) + " MB",
                    Math.ceil(before * 1.15));
        }
    }

    private static int numberIn(String reply, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(reply);
        assertThat(found.find()).as(reply).isTrue();
        return Integer.parseInt(found.group(1));
    }
}
