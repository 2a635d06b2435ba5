package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Answerer;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.collection.BoundedMap;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows a tab's requests through the events of its sessions. Only the reading thread uses it. */
final class CdpTraffic {
    private static final int MOST_REQUESTS = 2000;

    /** The browser uses one id for every step of a redirect. */
    private static final class Steps {
        /** The headers on the wire come from another process, before or after the step that they belong to. */
        final Map<Side, JsonNode> early = new EnumMap<>(Side.class);

        final Set<Side> fromWire = EnumSet.noneOf(Side.class);

        @Nullable
        NetworkExchange current;

        @Nullable
        NetworkExchange previous;

        volatile @Nullable CdpSession holder;
        volatile int count;
        boolean previousLacksWire;
        boolean routed;
        double startSeconds;
        double headersSeconds;
    }

    private final Consumer<TabEvent> out;
    private final Map<String, Steps> requests = BoundedMap.newest(MOST_REQUESTS);
    private final Map<String, String> refusedCertificates = BoundedMap.newest(100);

    CdpTraffic(Consumer<TabEvent> out) {
        this.out = out;
    }

    void onEvent(CdpSession from, String method, JsonNode event) {
        if (!method.startsWith("Network.") || !event.has("requestId")) {
            return;
        }
        String id = event.path("requestId").asString();
        switch (method) {
            case "Network.requestWillBeSent" -> sent(from, id, event);
            case "Network.requestWillBeSentExtraInfo" -> onWire(stepsOf(id), Side.REQUEST, event);
            case "Network.responseReceivedExtraInfo" -> onWire(stepsOf(id), Side.RESPONSE, event);
            case "Network.responseReceived" -> {
                Steps steps = stepsOf(id);
                answered(steps, from, event.path("response"));
                NetworkExchange exchange = steps.current;
                if (exchange != null && UnreadResponse.couldBe(exchange)) {
                    double millis = (event.path("timestamp").asDouble(0) - steps.startSeconds) * 1000;
                    new UnreadResponse(exchange, () -> {
                                exchange.ended(millis, null, false);
                                out.accept(new TabEvent.RequestProgressed(exchange));
                                out.accept(new TabEvent.Fetching(id, false));
                            })
                            .watch();
                }
            }
            case "Network.webSocketCreated" -> {
                var exchange = new NetworkExchange(
                        "GET",
                        event.path("url").asString(""),
                        "websocket",
                        _ -> CompletableFuture.completedFuture(HttpBody.of("")));
                stepsOf(id).current = exchange;
                out.accept(new TabEvent.Requested(exchange));
            }
            case "Network.webSocketWillSendHandshakeRequest",
                    "Network.webSocketHandshakeResponseReceived",
                    "Network.webSocketFrameError",
                    "Network.webSocketClosed" -> onSocket(stepsOf(id), method, event);
            case "Network.requestServedFromCache" -> {
                NetworkExchange exchange = stepsOf(id).current;
                if (exchange != null) {
                    exchange.answeredBy(Answerer.CACHE);
                }
            }
            case "Network.loadingFinished", "Network.loadingFailed" -> {
                stepsOf(id).holder = from;
                ended(stepsOf(id), event);
                out.accept(new TabEvent.Fetching(id, false));
            }
            default -> {}
        }
    }

    /** A route, and no server, answers the request. */
    void routed(String id) {
        stepsOf(id).routed = true;
    }

    /** The browser will report the request as merely cancelled. */
    void certificateRefused(String url, String error) {
        refusedCertificates.put(url, "net::" + error);
    }

    private Steps stepsOf(String id) {
        return requests.computeIfAbsent(id, _ -> new Steps());
    }

    private void sent(CdpSession from, String id, JsonNode event) {
        Steps steps = stepsOf(id);
        if (event.has("redirectResponse")) {
            answered(steps, from, event.path("redirectResponse"));
            ended(steps, event);
            steps.previous = steps.current;
            steps.previousLacksWire =
                    event.path("redirectHasExtraInfo").asBoolean(false) && !steps.fromWire.contains(Side.RESPONSE);
            steps.fromWire.clear();
            steps.current = null;
        }
        JsonNode request = event.path("request");
        String url = request.path("url").asString("");
        if (url.startsWith("data:") || url.endsWith("/favicon.ico")) {
            return;
        }
        String type = event.path("type").asString("other").toLowerCase(Locale.ROOT);
        int step = steps.count + 1;
        steps.count = step;
        var exchange = new NetworkExchange(
                request.path("method").asString(""), url, type, side -> read(steps, step, id, side));
        exchange.setHeaders(Side.REQUEST, headersOf(request));
        if (request.has("postData") || !request.path("hasPostData").asBoolean(false)) {
            exchange.keep(Side.REQUEST, HttpBody.of(request.path("postData").asString("")));
        }
        steps.current = exchange;
        steps.holder = from;
        steps.startSeconds = event.path("timestamp").asDouble(0);
        steps.headersSeconds = 0;
        out.accept(new TabEvent.Requested(exchange));
        Map<Side, JsonNode> early = Map.copyOf(steps.early);
        steps.early.clear();
        early.forEach((side, wire) -> onWire(steps, side, wire));
        if (List.of("fetch", "xhr", "script", "document").contains(type)) {
            out.accept(new TabEvent.Fetching(id, true));
        }
    }

    private void onWire(Steps steps, Side side, JsonNode event) {
        NetworkExchange exchange = steps.current;
        if (side == Side.RESPONSE && steps.previousLacksWire) {
            steps.previousLacksWire = false;
            exchange = steps.previous;
        } else if (exchange == null || !steps.fromWire.add(side)) {
            steps.early.put(side, event);
            return;
        }
        if (exchange != null) {
            exchange.setHeaders(side, headersOf(event));
            out.accept(new TabEvent.RequestProgressed(exchange));
        }
    }

    /** A WebSocket counts as a request that ends with its handshake. */
    private void onSocket(Steps steps, String method, JsonNode event) {
        NetworkExchange exchange = steps.current;
        if (exchange == null || exchange.outcome().took() != null) {
            return;
        }
        double now = event.path("timestamp").asDouble(0);
        double millis = steps.startSeconds == 0 ? 0 : (now - steps.startSeconds) * 1000;
        if (event.has("request")) {
            steps.startSeconds = now;
            exchange.setHeaders(Side.REQUEST, headersOf(event.path("request")));
        } else if (event.has("response")) {
            exchange.setHeaders(Side.RESPONSE, headersOf(event.path("response")));
            exchange.answered(event.at("/response/status").asInt(0));
            exchange.ended(millis, null, false);
        } else {
            exchange.ended(millis, event.path("errorMessage").asString("closed"), method.endsWith("Closed"));
        }
        report(steps, exchange);
    }

    private void answered(Steps steps, CdpSession from, JsonNode response) {
        NetworkExchange exchange = steps.current;
        if (exchange == null) {
            return;
        }
        steps.holder = from;
        int status = response.path("status").asInt(0);
        // A request that was sent again with a login has had two answers, and this one is the last.
        JsonNode later = steps.early.get(Side.RESPONSE);
        if (later != null && later.path("statusCode").asInt(0) == status && status / 100 != 3) {
            Map.copyOf(steps.early).forEach((side, wire) -> exchange.setHeaders(side, headersOf(wire)));
            steps.early.clear();
        } else if (!steps.fromWire.contains(Side.RESPONSE)) {
            exchange.setHeaders(Side.RESPONSE, headersOf(response));
        }
        if (response.path("fromServiceWorker").asBoolean(false)) {
            exchange.answeredBy(Answerer.SERVICE_WORKER);
        } else if (response.path("fromDiskCache").asBoolean(false)) {
            exchange.answeredBy(Answerer.CACHE);
        }
        JsonNode timing = response.path("timing");
        if (timing.isObject()) {
            exchange.timed("dns", between(timing, "dnsStart", "dnsEnd"));
            exchange.timed("connect", between(timing, "connectStart", "connectEnd"));
            exchange.timed("waiting", between(timing, "sendEnd", "receiveHeadersEnd"));
            steps.headersSeconds = timing.path("requestTime").asDouble(0)
                    + timing.path("receiveHeadersEnd").asDouble(0) / 1000;
        }
        exchange.answered(status);
        report(steps, exchange);
    }

    private static double between(JsonNode timing, String start, String end) {
        return timing.path(end).asDouble(0) - Math.max(0, timing.path(start).asDouble(0));
    }

    private void ended(Steps steps, JsonNode event) {
        NetworkExchange exchange = steps.current;
        if (exchange == null) {
            return;
        }
        double now = event.path("timestamp").asDouble(0);
        if (steps.headersSeconds > 0) {
            exchange.timed("download", (now - steps.headersSeconds) * 1000);
        }
        String certificate = refusedCertificates.remove(exchange.url());
        exchange.ended(
                (now - steps.startSeconds) * 1000,
                certificate != null ? certificate : event.has("errorText") ? errorOf(event) : null,
                certificate == null && event.path("canceled").asBoolean(false));
        report(steps, exchange);
    }

    private void report(Steps steps, NetworkExchange exchange) {
        if (steps.routed) {
            steps.routed = false;
            exchange.answeredBy(Answerer.ROUTE);
        }
        out.accept(new TabEvent.RequestProgressed(exchange));
    }

    private static String errorOf(JsonNode event) {
        String cors = event.at("/corsErrorStatus/corsError").asString("");
        String blocked = event.path("blockedReason").asString("other");
        String cause = !cors.isEmpty()
                ? " (CORS: " + cors + ")"
                : blocked.equals("other") || blocked.equals("inspector") ? "" : " (blocked: " + blocked + ")";
        return (event.path("errorText").asString() + cause).strip();
    }

    /** The browser joins the values of a repeated header with line breaks. */
    static List<HttpHeader> headersOf(JsonNode message) {
        var headers = new ArrayList<HttpHeader>();
        message.path("headers").forEachEntry((name, values) -> {
            for (String value : values.asString("").split("\n", -1)) {
                headers.add(new HttpHeader(name, value));
            }
        });
        return headers;
    }

    /** The browser knows the bodies of the latest step only. */
    private static CompletableFuture<HttpBody> read(Steps steps, int step, String id, Side side) {
        CdpSession session = steps.holder;
        if (session == null || steps.count != step) {
            return CompletableFuture.completedFuture(HttpBody.dropped());
        }
        return session.send(side == Side.REQUEST ? CdpCommand.getRequestBody(id) : CdpCommand.getResponseBody(id))
                .thenApply(answer -> {
                    String body = answer.path(side == Side.REQUEST ? "postData" : "body")
                            .asString("");
                    return answer.path("base64Encoded").asBoolean(false)
                            ? HttpBody.of(Base64.getDecoder().decode(body))
                            : HttpBody.of(body);
                });
    }
}
