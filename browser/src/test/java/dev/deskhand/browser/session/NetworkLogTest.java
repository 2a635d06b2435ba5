package dev.deskhand.browser.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.SecretMask;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NetworkLogTest {
    private final NetworkLog log = new NetworkLog();
    private final PageLog<TabEvent.Logged> console = new PageLog<>(10);

    private NetworkExchange request(String path, int status, String body) {
        var exchange = new NetworkExchange(
                "POST",
                "http://a.test/" + path,
                "fetch",
                _ -> CompletableFuture.completedFuture(HttpBody.of("refused")));
        exchange.keep(Side.REQUEST, HttpBody.of(body));
        log.began(exchange);
        exchange.answered(status);
        exchange.ended(1, null, false);
        log.progressed(exchange);
        return exchange;
    }

    @Test
    void aPageThatNeverStopsRequestingHoldsNoMoreThanTheCaps() {
        String body = "x".repeat(100_000);
        NetworkExchange first = request("first", 500, body);
        for (int n = 0; n < 3 * NetworkLog.MOST_REQUESTS; n++) {
            request("more", 500, body);
        }
        var reading = log.entries().read();
        assertThat(reading.entries()).hasSize(NetworkLog.MOST_REQUESTS);
        assertThat(reading.dropped()).isEqualTo(2 * NetworkLog.MOST_REQUESTS + 1);
        assertThat(reading.entries().stream()
                        .mapToInt(entry -> entry.value().detailChars())
                        .sum())
                .isBetween(NetworkLog.MOST_DETAIL_CHARS / 2, NetworkLog.MOST_DETAIL_CHARS);
        assertThat(first.detailsDropped()).isTrue();
        assertThat(reading.entries().getLast().value().kept(Side.RESPONSE)).contains(HttpBody.of("refused"));
    }

    @Test
    void troubleIsWhatFailedSinceTheMarkAndLeavesTheLogsUnread() {
        request("earlier", 500, "");
        var trouble = new PageTrouble(log.entries(), console, new SecretMask());
        request("fine", 200, "");
        request("order", 422, "");
        console.add(_ -> new TabEvent.Logged("error", "Failed to load resource: 422", ""));
        console.add(_ ->
                new TabEvent.Logged("pageerror", "TypeError: no items\n    at total (a.js:1:2)\n    at order", ""));
        assertThat(trouble.soFar().lines())
                .containsExactly(
                        "Request failed (browse_network id=3): POST 422 http://a.test/order [fetch] refused",
                        "Page error: TypeError: no items at total (a.js:1:2)");
        assertThat(log.entries().read().entries()).noneMatch(PageLog.Entry::shown);
    }
}
