package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.HttpLogin;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.browser.policy.RequestGate.Verdict;
import dev.deskhand.browser.policy.RequestRoute.Action;
import dev.deskhand.core.collection.BoundedMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Puts every request, each step of a redirect included, before the gate, and answers demands for logins. In a browser of
 * our own that is done for the whole browser; in the user's, only for the sessions that we drive.
 */
final class CdpRequestInterceptor {
    private static final int MOST_CHALLENGES = 500;

    /** What the browser has to ask us about. Each question costs a request time, so it asks no more than it must. */
    private record Scope(boolean requests, boolean routes, boolean logins, boolean certificates) {
        static final Scope LEAST = new Scope(false, false, false, false);
    }

    private final @Nullable CdpSession wholeBrowser;
    private final Set<CdpSession> sessions = ConcurrentHashMap.newKeySet();
    private final Function<String, Optional<CdpTab>> tabWithFrame;
    private final Set<String> answeredChallenges = BoundedMap.set(MOST_CHALLENGES);
    private volatile @Nullable RequestGate gate;
    private volatile Scope scope = Scope.LEAST;

    CdpRequestInterceptor(@Nullable CdpSession wholeBrowser, Function<String, Optional<CdpTab>> tabWithFrame) {
        this.tabWithFrame = tabWithFrame;
        this.wholeBrowser = wholeBrowser;
    }

    CompletableFuture<?> enforce(RequestGate next) {
        var wanted = new Scope(
                next.decidesRequests(),
                next.hasRoutes(),
                next.hasLogins(),
                !next.policy().settings().insecureOrigins().isEmpty());
        boolean same = gate != null && wanted.equals(scope);
        gate = next;
        scope = wanted;
        if (same) {
            return CompletableFuture.completedFuture(true);
        }
        sessions.forEach(this::adjust);
        Stream<CdpSession> asking = wholeBrowser == null ? sessions.stream() : Stream.of(wholeBrowser);
        return CompletableFuture.allOf(asking.map(this::intercept).toArray(CompletableFuture<?>[]::new));
    }

    void watch(CdpSession session) {
        sessions.add(session);
        if (!scope.equals(Scope.LEAST)) {
            adjust(session);
        }
        if (wholeBrowser == null) {
            var _ = intercept(session);
        }
    }

    void forget(CdpSession session) {
        sessions.remove(session);
    }

    private void adjust(CdpSession session) {
        // In our own browser a service worker's requests come before the policy too, but a route would miss its cache.

        session.tell(CdpCommand.bypassServiceWorkers(wholeBrowser == null ? scope.requests : scope.routes));
        // A page reuses the images and scripts that it has in memory without any request.
        session.tell(CdpCommand.disableCache(scope.routes));
        session.tell(CdpCommand.of("Security.enable"));
        session.tell(CdpCommand.askAboutCertificates(scope.certificates));
    }

    private CompletableFuture<?> intercept(CdpSession session) {
        Scope now = scope;
        return session.send(CdpCommand.enableFetch(
                now.requests || now.logins ? List.of("file:*", "http:*", "https:*") : List.of("file:*"), now.logins));
    }

    void onEvent(CdpSession from, String method, JsonNode event) {
        switch (method) {
            case "Fetch.requestPaused" -> decide(from, event);
            case "Fetch.authRequired" -> logIn(from, event);
            default -> {}
        }
    }

    boolean acceptsAnyCertificateOf(String url) {
        RequestGate now = gate;
        return now != null && now.policy().acceptsAnyCertificateOf(url);
    }

    private void decide(CdpSession session, JsonNode paused) {
        String id = paused.path("requestId").asString();
        JsonNode request = paused.path("request");
        RequestGate now = gate;
        List<HttpHeader> headers = CdpTraffic.headersOf(request);
        Verdict verdict = now == null
                ? new Verdict.Refused("the browser is still starting")
                : now.decide(
                        request.path("method").asString(""),
                        request.path("url").asString(),
                        name -> HttpHeader.valueIn(headers, name));
        Optional<CdpTab> tab = tabWithFrame.apply(paused.path("frameId").asString(""));
        switch (verdict) {
            case Verdict.Refused(String why) -> {
                boolean document = paused.path("resourceType").asString("").equals("Document");
                tab.filter(_ -> document).ifPresent(its -> its.emit(new TabEvent.Blocked(why)));
                // An aborted navigation leaves the old page in place, where a blocked one would show an error page.
                session.tell(CdpCommand.failRequest(id, document ? "Aborted" : "BlockedByClient"));
            }
            case Verdict.Allowed allowed -> {
                if (!(allowed.action() instanceof Action.Send)) {
                    tab.ifPresent(
                            its -> its.traffic().routed(paused.path("networkId").asString("")));
                }
                allowed.whenDue(action -> session.tell(
                        switch (action) {
                            case Action.Send() -> CdpCommand.continueRequest(id);
                            case Action.Fail() -> CdpCommand.failRequest(id, "ConnectionFailed");
                            case Action.Reply reply -> CdpCommand.fulfillRequest(id, reply);
                        }));
            }
        }
    }

    /** A login that was refused is not tried again, which could lock the account. */
    private void logIn(CdpSession session, JsonNode demand) {
        String id = demand.path("requestId").asString();
        JsonNode challenge = demand.path("authChallenge");
        boolean proxy = challenge.path("source").asString("").equals("Proxy");
        Optional<HttpLogin> login = Optional.ofNullable(gate)
                .flatMap(now -> proxy
                        ? now.proxyLogin().filter(_ -> wholeBrowser != null)
                        : now.loginFor(challenge.path("origin").asString("")));
        boolean first = answeredChallenges.add(id + proxy);
        session.tell(
                login.isPresent() && first
                        ? CdpCommand.provideLogin(id, login.get())
                        : CdpCommand.withholdLogin(id, login.isPresent()));
    }
}
