package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.policy.CredentialMask;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.core.text.Texts;
import java.util.Objects;

/** One request as a line of text, with credentials and secrets masked. */
public final class RequestLine {
    private static final int URL_CHARS = 500;
    private static final int ANSWER_CHARS = 200;

    private RequestLine() {}

    /** Like {@code POST 422 https://example.com/order [fetch]}, followed by the start of a refusal's text. */
    public static String withAnswer(NetworkExchange exchange, SecretMask secrets) {
        boolean page = HttpHeader.valueIn(exchange.headers(Side.RESPONSE), "content-type")
                .contains("html");
        if (page
                || !exchange.outcome().failed()
                || !(exchange.kept(Side.RESPONSE).orElse(null) instanceof HttpBody.Text(String text, int _))
                || text.isBlank()) {
            return of(exchange, secrets);
        }
        String answer = maskOf(exchange, secrets).refusal(text).strip().replaceAll("\\s+", " ");
        return of(exchange, secrets) + " " + Texts.cut(answer, ANSWER_CHARS);
    }

    public static String of(NetworkExchange exchange, SecretMask secrets) {
        NetworkExchange.Outcome outcome = exchange.outcome();
        String state = outcome.error() != null && outcome.status() == null
                ? outcome.cancelled() ? "CANCELLED" : "FAILED"
                : Objects.toString(outcome.status(), "PENDING");
        String answerer = switch (outcome.answerer()) {
            case SERVER -> "";
            case CACHE -> ", from the cache";
            case SERVICE_WORKER -> ", from a service worker";
            case ROUTE -> ", by browse_route";
        };
        return exchange.method() + " " + state + " " + Texts.cut(url(exchange, secrets), URL_CHARS) + " ["
                + exchange.type() + answerer + "]"
                + (outcome.error() == null || outcome.cancelled() ? "" : " " + outcome.error());
    }

    public static String url(NetworkExchange exchange, SecretMask secrets) {
        return new CredentialMask(secrets).text(exchange.url());
    }

    /** A mask that knows the request's own credentials, which an answer may repeat under any name. */
    public static CredentialMask maskOf(NetworkExchange exchange, SecretMask secrets) {
        var mask = new CredentialMask(secrets);
        var _ = mask.text(exchange.url());
        exchange.headers(Side.REQUEST).forEach(header -> {
            var _ = mask.header(header.name(), header.value());
        });
        if (exchange.kept(Side.REQUEST).orElse(null) instanceof HttpBody.Text(String text, int _)) {
            var _ = mask.text(text);
        }
        return mask;
    }
}
