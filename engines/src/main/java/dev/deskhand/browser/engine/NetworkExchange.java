package dev.deskhand.browser.engine;

import dev.deskhand.core.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One request and what has become of it. Each step of a redirect is one. The engine reports; calls read. */
public final class NetworkExchange {
    /** How much of a body is held here. More of it may still be in the browser. */
    public static final int KEPT_BODY_CHARS = 64 << 10;

    private static final int KEPT_HEADER_CHARS = 32 << 10;

    /** Far more than is ever shown, which leaves room to mask a secret before the cut. */
    private static final int KEPT_URL_CHARS = 6000;

    /** The two halves of an exchange. */
    public enum Side {
        REQUEST,
        RESPONSE
    }

    /** Asks the browser for a body. It never waits. */
    public interface BodySource {
        CompletableFuture<HttpBody> read(Side side);
    }

    /** Who answered, where no server did. */
    public enum Answerer {
        SERVER,
        CACHE,
        SERVICE_WORKER,
        ROUTE
    }

    /**
     * How it stands.
     *
     * @param error why it broke off, also after a status
     * @param cancelled whether the page or the browser called it off
     * @param took null while it is under way
     */
    public record Outcome(
            @Nullable Integer status,
            @Nullable String error,
            boolean cancelled,
            Answerer answerer,
            @Nullable Duration took) {
        /** A redirect or a "not modified" is no failure. */
        public boolean failed() {
            return error != null || (status != null && status >= 400);
        }
    }

    private final String method;
    private final String url;
    private final String type;
    private final BodySource bodies;
    private final Map<Side, List<HttpHeader>> headers = new LinkedHashMap<>();
    private final Map<Side, HttpBody> kept = new LinkedHashMap<>();
    private final Map<String, Duration> phases = new LinkedHashMap<>();
    private Outcome outcome = new Outcome(null, null, false, Answerer.SERVER, null);
    private boolean detailsDropped;

    public NetworkExchange(String method, String url, String type, BodySource bodies) {
        this.method = Texts.cut(method, 40);
        this.url = Texts.cut(url, KEPT_URL_CHARS);
        this.type = type;
        this.bodies = bodies;
    }

    public synchronized void setHeaders(Side side, List<HttpHeader> all) {
        var fitting = new ArrayList<HttpHeader>();
        int room = KEPT_HEADER_CHARS;
        for (HttpHeader header : all) {
            room -= header.name().length() + header.value().length();
            if (room < 0) {
                fitting.add(new HttpHeader("(dropped)", (all.size() - fitting.size()) + " headers beyond 32 KiB"));
                break;
            }
            fitting.add(header);
        }
        if (!detailsDropped) {
            headers.put(side, List.copyOf(fitting));
        }
    }

    public synchronized void keep(Side side, HttpBody body) {
        if (!detailsDropped && !(body instanceof HttpBody.Missing)) {
            kept.put(side, body.cut(KEPT_BODY_CHARS));
        }
    }

    public synchronized void answered(int status) {
        outcome = new Outcome(status, outcome.error, outcome.cancelled, outcome.answerer, outcome.took);
    }

    /** A route's claim stands, since the browser takes its answer for a server's. */
    public synchronized void answeredBy(Answerer answerer) {
        if (outcome.answerer != Answerer.ROUTE) {
            outcome = new Outcome(outcome.status, outcome.error, outcome.cancelled, answerer, outcome.took);
        }
    }

    /** A phase that took no time, or did not happen, is left out. */
    public synchronized void timed(String phase, double millis) {
        if (millis >= 0.5) {
            phases.put(phase, Duration.ofMillis(Math.round(millis)));
        }
    }

    /** Browsers also report a body that nobody reads as cancelled, which after a status is no failure. */
    public synchronized void ended(double millis, @Nullable String error, boolean cancelled) {
        // Chromium reports the end of its error page as that of the request that failed.
        if (outcome.error != null) {
            return;
        }
        boolean harmless = cancelled && outcome.status != null;
        Duration took = Duration.ofMillis(Math.max(0, Math.round(millis)));
        outcome = new Outcome(outcome.status, harmless ? null : error, cancelled && !harmless, outcome.answerer, took);
    }

    /** Frees the headers and bodies. */
    public synchronized void dropDetails() {
        detailsDropped = true;
        headers.clear();
        kept.clear();
    }

    public synchronized boolean detailsDropped() {
        return detailsDropped;
    }

    /** The characters that {@link #dropDetails} would free. */
    public synchronized int detailChars() {
        int chars = 0;
        for (Side side : Side.values()) {
            for (HttpHeader header : headers(side)) {
                chars += header.name().length() + header.value().length();
            }
            chars += kept.get(side) instanceof HttpBody.Text body ? body.text().length() : 0;
        }
        return chars;
    }

    public String method() {
        return method;
    }

    public String url() {
        return url;
    }

    public String type() {
        return type;
    }

    public synchronized Outcome outcome() {
        return outcome;
    }

    public synchronized List<HttpHeader> headers(Side side) {
        return headers.getOrDefault(side, List.of());
    }

    public synchronized Map<String, Duration> phases() {
        return new LinkedHashMap<>(phases);
    }

    public synchronized Optional<HttpBody> kept(Side side) {
        return Optional.ofNullable(kept.get(side));
    }

    /** The most that can be had of a body, from here or from the browser. The future never fails. */
    public CompletableFuture<HttpBody> body(Side side) {
        Optional<HttpBody> here = kept(side);
        if (here.filter(body -> !(body instanceof HttpBody.Text text) || text.whole())
                .isPresent()) {
            return CompletableFuture.completedFuture(here.get());
        }
        return bodies.read(side)
                .exceptionally(_ -> HttpBody.dropped())
                .thenApply(read -> read instanceof HttpBody.Missing ? here.orElse(read) : read);
    }
}
