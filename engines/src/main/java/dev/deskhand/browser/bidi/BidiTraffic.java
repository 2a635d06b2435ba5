package dev.deskhand.browser.bidi;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Answerer;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.collection.BoundedMap;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Follows a tab's requests. Only the reading thread reports to it. */
final class BidiTraffic {
    private static final int MOST_REQUESTS = 2000;
    private static final long QUIET_NANOS = Duration.ofMillis(500).toNanos();

    /** Firefox uses one id for every step of a redirect. */
    private record Step(NetworkExchange exchange, int redirects, double startMillis) {}

    private final BidiConnection connection;
    private final Consumer<TabEvent> out;
    private final Map<String, Step> requests;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();
    private volatile long lastEndNanos = System.nanoTime();

    BidiTraffic(BidiConnection connection, String collector, Consumer<TabEvent> out) {
        this.connection = connection;
        this.out = out;
        // Firefox keeps a record of every body until it is disowned, also of one that it has dropped.
        requests = BoundedMap.newest(MOST_REQUESTS, (id, _) -> {
            underWay.remove(id);
            Arrays.stream(Side.values()).forEach(side -> connection.tell(BidiCommand.dropBody(id, side, collector)));
        });
    }

    boolean idle() {
        return underWay.isEmpty() && System.nanoTime() - lastEndNanos >= QUIET_NANOS;
    }

    void routed(String id) {
        Step step = requests.get(id);
        if (step != null) {
            step.exchange.answeredBy(Answerer.ROUTE);
        }
    }

    void onEvent(String method, JsonNode event) {
        JsonNode request = event.path("request");
        String id = request.path("request").asString("");
        Step step = requests.get(id);
        boolean known =
                step != null && step.redirects == event.path("redirectCount").asInt(0);
        if (method.equals("network.beforeRequestSent") && !known) {
            sent(id, event);
        }
        if (step == null || !known) {
            return;
        }
        NetworkExchange exchange = step.exchange;
        exchange.setHeaders(Side.REQUEST, headersOf(request));
        JsonNode response = event.path("response");
        if (response.isObject()) {
            exchange.setHeaders(Side.RESPONSE, headersOf(response));
            exchange.answered(response.path("status").asInt(0));
            if (response.path("fromCache").asBoolean(false)) {
                exchange.answeredBy(Answerer.CACHE);
            }
        }
        if (method.equals("network.responseCompleted") || method.equals("network.fetchError")) {
            ended(step, event);
            underWay.remove(id);
            lastEndNanos = System.nanoTime();
            out.accept(new TabEvent.RequestProgressed(exchange));
            out.accept(new TabEvent.Fetching(id, false));
        } else {
            out.accept(new TabEvent.RequestProgressed(exchange));
        }
    }

    private void sent(String id, JsonNode event) {
        JsonNode request = event.path("request");
        String url = request.path("url").asString("");
        if (!url.startsWith("http") || url.endsWith("/favicon.ico")) {
            return;
        }
        String type = typeOf(event);
        var made = new AtomicReference<NetworkExchange>();
        var exchange = new NetworkExchange(
                request.path("method").asString(""), url, type, side -> read(id, side, requireNonNull(made.get())));
        made.set(exchange);
        exchange.setHeaders(Side.REQUEST, headersOf(request));
        if (request.path("bodySize").asLong(0) == 0) {
            exchange.keep(Side.REQUEST, HttpBody.of(""));
        } else {
            // The masks for its answer are learnt from it.
            var _ = exchange.body(Side.REQUEST).thenAccept(body -> {
                exchange.keep(Side.REQUEST, body);
                out.accept(new TabEvent.RequestProgressed(exchange));
            });
        }
        requests.put(
                id,
                new Step(
                        exchange,
                        event.path("redirectCount").asInt(0),
                        event.path("timestamp").asDouble(0)));
        underWay.add(id);
        out.accept(new TabEvent.Requested(exchange));
        if (List.of("fetch", "xhr", "script", "document").contains(type)) {
            out.accept(new TabEvent.Fetching(id, true));
        }
    }

    /** The kinds of request have the names that they have in Chromium. */
    private static String typeOf(JsonNode event) {
        if (!HttpHeader.valueIn(headersOf(event.path("request")), "sec-websocket-version")
                .isEmpty()) {
            return "websocket";
        }
        String destination = event.at("/request/destination").asString("");
        return switch (destination.isEmpty()
                ? event.at("/request/initiatorType").asString("")
                : destination) {
            case "document", "iframe", "frame" -> "document";
            case "fetch" -> "fetch";
            case "xmlhttprequest" -> "xhr";
            case "style" -> "stylesheet";
            case "script", "worker" -> "script";
            case "image", "font", "manifest" -> destination;
            case "audio", "video" -> "media";
            default -> "other";
        };
    }

    private static void ended(Step step, JsonNode event) {
        JsonNode timings = event.at("/request/timings");
        step.exchange.timed("dns", between(timings, "dnsStart", "dnsEnd"));
        step.exchange.timed("connect", between(timings, "connectStart", "connectEnd"));
        step.exchange.timed("waiting", between(timings, "requestStart", "responseStart"));
        step.exchange.timed("download", between(timings, "responseStart", "responseEnd"));
        String error = event.has("errorText") ? event.path("errorText").asString() : null;
        step.exchange.ended(
                event.path("timestamp").asDouble(0) - step.startMillis, error, "NS_BINDING_ABORTED".equals(error));
    }

    private static double between(JsonNode timings, String start, String end) {
        double from = timings.path(start).asDouble(0);
        return from > 0 ? timings.path(end).asDouble(0) - from : 0;
    }

    static List<HttpHeader> headersOf(JsonNode message) {
        return message.path("headers")
                .valueStream()
                .map(header -> new HttpHeader(
                        header.path("name").asString(""),
                        header.at("/value/value").asString("")))
                .toList();
    }

    /** Firefox would wait for a response that is still arriving, and would give the last step's for a redirect's. */
    private CompletableFuture<HttpBody> read(String id, Side side, NetworkExchange exchange) {
        boolean redirect =
                !HttpHeader.valueIn(exchange.headers(Side.RESPONSE), "location").isEmpty()
                        && Objects.requireNonNullElse(exchange.outcome().status(), 0) / 100 == 3;
        if (side == Side.RESPONSE && (redirect || exchange.outcome().took() == null)) {
            return CompletableFuture.completedFuture(HttpBody.dropped());
        }
        return connection.send(BidiCommand.getBody(id, side)).thenApply(answer -> {
            String value = answer.at("/bytes/value").asString("");
            return answer.at("/bytes/type").asString("").equals("base64")
                    ? HttpBody.of(Base64.getDecoder().decode(value))
                    : HttpBody.of(value);
        });
    }
}
