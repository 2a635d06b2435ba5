package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.LoadError;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds out from a page's requests why a navigation did not bring its document. To be made before it begins. */
public final class LoadDiagnosis {
    private static final Pattern ASKS_A_PERSON = Pattern.compile("(?i)\\b(Basic|Digest|NTLM|Negotiate)\\b");

    /** The browser answers a navigation a moment before it tells of its request's end. */
    private static final Duration FOR_LAST_EVENT = Duration.ofMillis(500);

    private final BrowserSession session;
    private final OpenPage page;
    private final long mark;
    private final long moves;

    public LoadDiagnosis(BrowserSession session, OpenPage page) {
        this.session = session;
        this.page = page;
        mark = page.network().revision();
        moves = page.tab().navigation().moves();
    }

    /** The failure with its real cause, if the requests know a better one. */
    public Failure explain(Failure failure, Deadline deadline) {
        return cause(deadline).orElse(LoadError.LOGIN.caused(failure) ? loginDemand(page.url()) : failure);
    }

    /** Why the latest document did not load, if it did not. */
    public Optional<Failure> cause(Deadline deadline) {
        var _ = page.awaitNews(
                () -> document().filter(one -> one.outcome().took() == null).isEmpty(),
                deadline.within(FOR_LAST_EVENT));
        return unmetLogin()
                .or(() ->
                        document().filter(one -> one.outcome().error() != null).map(this::failureOf));
    }

    /** A server's or proxy's demand for a login, which the browser shows as a page like any other. */
    public Optional<Failure> unmetLogin() {
        return document().flatMap(exchange -> {
            Integer status = exchange.outcome().status();
            if (Objects.equals(status, 407)) {
                return Optional.of(new Failure(
                        Code.NAVIGATION_FAILED,
                        "the proxy "
                                + (session.gate().proxyLogin().isPresent() ? "refused its login" : "asks for a login"),
                        "ask the user to write browser.proxy like http://name:{env:PASSWORD}@host:port"));
            }
            boolean asks = Objects.equals(status, 401)
                    && exchange.headers(Side.RESPONSE).stream()
                            .anyMatch(header -> header.name().equalsIgnoreCase("www-authenticate")
                                    && ASKS_A_PERSON.matcher(header.value()).find());
            return asks ? Optional.of(loginDemand(exchange.url())) : Optional.empty();
        });
    }

    private Failure failureOf(NetworkExchange exchange) {
        if (exchange.outcome().answerer() == NetworkExchange.Answerer.ROUTE) {
            return new Failure(
                    Code.NAVIGATION_FAILED,
                    "a route made " + RequestLine.url(exchange, session.mask()) + " fail",
                    "drop it with browse_route remove: true");
        }
        Failure failure = BrowserFailures.navigation(
                exchange.url(), String.valueOf(exchange.outcome().error()));
        if (LoadError.CERTIFICATE.caused(failure) && throughPlaywright()) {
            return new Failure(
                    Code.NAVIGATION_FAILED,
                    failure.reason(),
                    "use the default driver, which heeds browser.insecure_origins");
        }
        return LoadError.LOGIN.caused(failure) ? loginDemand(exchange.url()) : failure;
    }

    private Failure loginDemand(String url) {
        String origin = BrowserPolicy.originOf(url).orElse("its origin");
        List<String> secrets = session.policy().secretsFor(url);
        String cause = origin + " asks for a login by HTTP authentication";
        String nextStep;
        if (throughPlaywright()) {
            nextStep = "use the default driver, which takes one from a secret";
        } else if (session.gate().loginFor(url).isPresent()) {
            cause += " and refused the one given";
            nextStep = "ask the user to check the user name and the secret";
        } else if (secrets.isEmpty()) {
            nextStep =
                    "ask the user to add it under browser.secrets in Deskhand's configuration, as NAME: {username: ..., value: ..., origins: ["
                            + origin + "]}";
        } else {
            nextStep = "call browse_open with login: {username, secret}, naming the secret "
                    + String.join(" or ", secrets);
        }
        return new Failure(Code.NAVIGATION_FAILED, cause, nextStep).with(LoadError.DETAIL, LoadError.LOGIN.toString());
    }

    private boolean throughPlaywright() {
        return session.current()
                .filter(browser -> browser.driver().equals("playwright"))
                .isPresent();
    }

    /** Once the tab has moved on, its address tells its own document from those of its frames. */
    private Optional<NetworkExchange> document() {
        boolean moved = page.tab().navigation().moves() > moves;
        String address = withoutFragment(page.url());
        return page.network().since(mark).reversed().stream()
                .map(PageLog.Entry::value)
                .filter(exchange -> exchange.type().equals("document")
                        && (!moved || withoutFragment(exchange.url()).equals(address)))
                .findFirst();
    }

    private static String withoutFragment(String url) {
        return url.replaceFirst("#.*", "");
    }
}
