package dev.deskhand.browser.policy;

import dev.deskhand.browser.policy.RequestRoute.Action;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Decides what becomes of each request of one caller's browser: first by the policy, and then by the routes. */
public final class RequestGate {
    private static final int MOST_LOGINS = 100;

    /** What an engine is to do with a request. */
    public sealed interface Verdict {
        record Refused(String why) implements Verdict {}

        record Allowed(Action action, Duration delay) implements Verdict {
            /** Runs the engine's part at once, or on another thread after the delay. */
            public void whenDue(Consumer<Action> perform) {
                if (delay.isZero()) {
                    perform.accept(action);
                } else {
                    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                            .execute(() -> perform.accept(action));
                }
            }
        }
    }

    private record NamedLogin(String username, String secret) {}

    private final Supplier<BrowserPolicy> policy;
    private final RouteTable routes = new RouteTable();
    private final Map<String, NamedLogin> logins = Collections.synchronizedMap(BoundedMap.newest(MOST_LOGINS));

    public RequestGate(Supplier<BrowserPolicy> policy) {
        this.policy = policy;
    }

    public BrowserPolicy policy() {
        return policy.get();
    }

    public RouteTable routes() {
        return routes;
    }

    /** Forgets the routes, and the logins that calls have named. */
    public void reset() {
        routes.remove(null);
        logins.clear();
    }

    /** Whether any http or https request could get another verdict than to be sent at once. */
    public boolean decidesRequests() {
        return policy().limitsOrigins() || hasRoutes();
    }

    public boolean hasRoutes() {
        return routes.anyInForce();
    }

    public boolean hasLogins() {
        return !logins.isEmpty() || policy().hasLogins();
    }

    /** {@code header} gives a request header's value by its name in lower case, or an empty text. */
    public Verdict decide(String method, String url, UnaryOperator<String> header) {
        Optional<String> refusal = policy().refusal(url);
        if (refusal.isPresent()) {
            return new Verdict.Refused(refusal.get());
        }
        String coming = header.apply("access-control-request-method");
        if (method.equals("OPTIONS") && !coming.isEmpty()) {
            // The browser first asks a server of another origin, which need not exist for a route to answer.
            var leave = Map.of(
                    "Access-Control-Allow-Methods",
                    coming,
                    "Access-Control-Allow-Headers",
                    header.apply("access-control-request-headers"),
                    "Access-Control-Max-Age",
                    "0");
            return new Verdict.Allowed(
                    routes.intercepts(coming, url)
                            ? readableBy(header.apply("origin"), new Action.Reply(204, leave, ""))
                            : new Action.Send(),
                    Duration.ZERO);
        }
        return routes.take(method, url)
                .map(route -> new Verdict.Allowed(readableBy(header.apply("origin"), route.action()), route.delay()))
                .orElseGet(() -> new Verdict.Allowed(new Action.Send(), Duration.ZERO));
    }

    private static Action readableBy(String origin, Action action) {
        if (origin.isEmpty() || !(action instanceof Action.Reply reply)) {
            return action;
        }
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Access-Control-Allow-Origin", origin);
        headers.put("Access-Control-Allow-Credentials", "true");
        headers.putAll(reply.headers());
        return new Action.Reply(reply.status(), headers, reply.body());
    }

    /** From now on the URL's origin gets this login when it asks, if the secret is for that origin. */
    public void logIn(String url, String username, String secret, SecretMask mask) {
        String origin = BrowserPolicy.originOf(url)
                .orElseThrow(() -> Failure.invalid("login goes only with an http or https url", "give one"));
        mask.hide(new HttpLogin(username, policy().secret(secret, origin)).encoded(), "[secret:" + secret + "]");
        logins.put(origin, new NamedLogin(username, secret));
    }

    /** The login for a server that asks for one. */
    public Optional<HttpLogin> loginFor(String url) {
        return BrowserPolicy.originOf(url).flatMap(origin -> {
            NamedLogin named = logins.get(origin);
            return named == null
                    ? policy().loginFor(origin)
                    : Failure.tolerating(() -> new HttpLogin(named.username, policy().secret(named.secret, origin)));
        });
    }

    public Optional<HttpLogin> proxyLogin() {
        return policy().proxy().map(BrowserProxy::login);
    }
}
