package dev.deskhand.browser.playwright;

import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.Timing;
import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.collection.BoundedMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a page's requests, on the Playwright thread. */
final class PlaywrightTraffic {
    private static final int MOST_REQUESTS = 2000;

    private record Begun(NetworkExchange exchange, long nanos) {}

    private final PlaywrightThread thread;
    private final Consumer<TabEvent> out;
    private final Map<Request, Begun> underWay = BoundedMap.newest(MOST_REQUESTS);

    PlaywrightTraffic(PlaywrightThread thread, Consumer<TabEvent> out) {
        this.thread = thread;
        this.out = out;
    }

    void sent(Request request) {
        var exchange = new NetworkExchange(
                request.method(), request.url(), request.resourceType(), side -> read(request, side));
        exchange.setHeaders(Side.REQUEST, listOf(request.headers()));
        exchange.keep(Side.REQUEST, bodyOf(request.postDataBuffer()));
        underWay.put(request, new Begun(exchange, System.nanoTime()));
        out.accept(new TabEvent.Requested(exchange));
        out.accept(new TabEvent.Fetching(request, true));
    }

    void routed(Request request) {
        if (underWay.get(request) instanceof Begun(NetworkExchange exchange, long _)) {
            exchange.answeredBy(NetworkExchange.Answerer.ROUTE);
        }
    }

    void answered(Response response) {
        if (underWay.get(response.request()) instanceof Begun(NetworkExchange exchange, long _)) {
            exchange.setHeaders(Side.RESPONSE, listOf(response.headers()));
            exchange.answered(response.status());
            out.accept(new TabEvent.RequestProgressed(exchange));
        }
    }

    void ended(Request request) {
        if (underWay.remove(request) instanceof Begun(NetworkExchange exchange, long nanos)) {
            Timing timing = request.timing();
            if (timing != null && timing.responseStart > 0) {
                exchange.timed("waiting", timing.responseStart - Math.max(0, timing.requestStart));
                exchange.timed("download", timing.responseEnd - timing.responseStart);
            }
            String error = request.failure();
            exchange.ended(
                    (System.nanoTime() - nanos) / 1e6,
                    error,
                    error != null && error.matches("(?i).*(ERR_ABORTED|cancelled)"));
            out.accept(new TabEvent.RequestProgressed(exchange));
        }
        out.accept(new TabEvent.Fetching(request, false));
    }

    private CompletableFuture<HttpBody> read(Request request, Side side) {
        var body = new CompletableFuture<HttpBody>();
        thread.later(() -> {
            try {
                // Playwright would wait for the end of a response that is still arriving.
                Response response = side == Side.REQUEST || underWay.containsKey(request) ? null : request.response();
                body.complete(
                        side == Side.REQUEST
                                ? bodyOf(request.postDataBuffer())
                                : response == null ? HttpBody.dropped() : bodyOf(response.body()));
            } catch (PlaywrightException _) {
                body.complete(HttpBody.dropped());
            }
        });
        return body;
    }

    private static HttpBody bodyOf(byte @Nullable [] bytes) {
        return bytes == null ? HttpBody.of("") : HttpBody.of(bytes).cut(HttpBody.MOST_BYTES);
    }

    private static List<HttpHeader> listOf(Map<String, String> headers) {
        return headers.entrySet().stream()
                .map(one -> new HttpHeader(one.getKey(), one.getValue()))
                .toList();
    }
}
