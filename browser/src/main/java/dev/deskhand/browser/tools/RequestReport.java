package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.policy.CredentialMask;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.NetworkLog;
import dev.deskhand.browser.session.RequestLine;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request in full: its timing, headers and bodies, with credentials and secrets masked. */
final class RequestReport {
    /** A page that is busy, or shows a dialog, hands out no body. */
    private static final Duration FOR_BODY = Duration.ofSeconds(5);

    /** So that the answer is on the first page, whatever was uploaded. */
    private static final int REQUEST_BODY_FIRST = 4000;

    /** What a browser adds to every request, which is half of a report and rarely the reason for anything. */
    private static final Pattern ROUTINE =
            Pattern.compile("(?i)sec-(ch|fetch)-.*|accept-encoding|connection|priority|upgrade-insecure-requests|te");

    private final NetworkExchange exchange;
    private final SecretMask secrets;
    private final boolean allHeaders;
    private final CredentialMask mask;
    private final StringJoiner text = new StringJoiner("\n");
    private final List<Omission> omissions = new ArrayList<>();

    RequestReport(NetworkExchange exchange, SecretMask secrets, boolean allHeaders) {
        this.allHeaders = allHeaders;
        this.exchange = exchange;
        this.secrets = secrets;
        mask = RequestLine.maskOf(exchange, secrets);
    }

    Result reply(long id, int offset, int maxChars, Deadline deadline) {
        NetworkExchange.Outcome outcome = exchange.outcome();
        Duration took = outcome.took();
        text.add("#" + id + " " + Texts.oneLine(RequestLine.of(exchange, secrets)));
        String url = RequestLine.url(exchange, secrets);
        if (!text.toString().contains(url)) {
            text.add("URL: " + Texts.oneLine(url));
        }
        text.add(timing(took));
        if (exchange.detailsDropped()) {
            omissions.add(Omission.unread(
                    "its headers were dropped, since a page keeps " + (NetworkLog.MOST_DETAIL_CHARS >> 20)
                            + " MiB of headers and bodies",
                    "have the page send it again"));
        }
        Deadline limit = deadline.within(FOR_BODY);
        headers("Request headers:", Side.REQUEST);
        String sent = body(Side.REQUEST, limit);
        boolean sentLast = sent.length() > REQUEST_BODY_FIRST;
        if (!sent.isEmpty()) {
            text.add(sentLast ? "Request body: at the end" : sent);
        }
        headers("Response headers:", Side.RESPONSE);
        if (outcome.status() != null) {
            String received = body(Side.RESPONSE, limit);
            if (!received.isEmpty()) {
                text.add(received);
            }
        }
        if (sentLast) {
            text.add(sent);
        }
        TextExcerpt page = TextExcerpt.of(text.toString(), offset, maxChars);
        page.rest().ifPresent(omissions::addFirst);
        return Result.of(Texts.UNTRUSTED + "\n" + page.body())
                .omitting(omissions)
                .with("id", id)
                .with("method", exchange.method())
                .with("status", outcome.status())
                .with("error", outcome.error())
                .with("duration_ms", took != null ? took.toMillis() : null);
    }

    private String timing(@Nullable Duration took) {
        var phases = new StringJoiner(", ", " (", ")").setEmptyValue("");
        exchange.phases().forEach((phase, time) -> phases.add(phase + " " + time.toMillis()));
        return "Timing: " + (took != null ? took.toMillis() + " ms" : "still under way") + phases;
    }

    private void headers(String heading, Side side) {
        List<HttpHeader> all = exchange.headers(side);
        List<HttpHeader> headers = all.stream()
                .filter(header -> allHeaders
                        || side == Side.RESPONSE
                        || !ROUTINE.matcher(header.name()).matches())
                .toList();
        if (headers.size() < all.size()) {
            omissions.add(
                    Omission.leftOut((all.size() - headers.size()) + " routine request headers", "give all: true"));
        }
        if (!headers.isEmpty()) {
            text.add(heading);
        }
        for (HttpHeader header : headers) {
            // HTTP/2 repeats the method and the URL as headers.
            if (!header.name().startsWith(":")) {
                text.add("  " + Texts.oneLine(header.name() + ": " + mask.header(header.name(), header.value())));
            }
        }
    }

    private String body(Side side, Deadline limit) {
        String name = side.name().toLowerCase(Locale.ROOT) + " body";
        String heading = (side == Side.REQUEST ? "Request" : "Response") + " body:";
        if (side == Side.RESPONSE
                && HttpHeader.valueIn(exchange.headers(side), "content-length").equals("0")) {
            return heading + " empty";
        }
        if (exchange.type().equals("websocket")) {
            omissions.addAll(
                    side == Side.RESPONSE
                            ? List.of(Omission.unread("a WebSocket's messages are not kept", ""))
                            : List.of());
            return "";
        }
        CompletableFuture<HttpBody> reading = exchange.body(side);
        HttpBody body = limit.completes(reading)
                ? reading.join()
                : exchange.kept(side).orElse(new HttpBody.Missing("the page is too busy to hand it out"));
        return switch (body) {
            case HttpBody.Text(String start, int length) -> {
                if (start.length() < length) {
                    omissions.add(Omission.unread(
                            "only the first " + start.length() + " of the " + name + "'s " + length
                                    + " characters were kept",
                            ""));
                }
                if (side == Side.RESPONSE && exchange.outcome().took() == null) {
                    omissions.add(Omission.unread("the response has not ended, so more of its body may come", ""));
                }
                boolean refusal = side == Side.RESPONSE && exchange.outcome().failed();
                yield start.isEmpty()
                        ? side == Side.REQUEST ? "" : heading + " empty"
                        : heading + "\n" + (refusal ? mask.refusal(start) : mask.text(start));
            }
            case HttpBody.Binary(int bytes) -> heading + " " + bytes + " bytes that are not text";
            case HttpBody.Missing(String why) -> {
                boolean arriving = side == Side.RESPONSE && exchange.outcome().took() == null;
                omissions.add(
                        Omission.unread("the " + name + ", since " + (arriving ? "it is still arriving" : why), ""));
                yield "";
            }
        };
    }
}
