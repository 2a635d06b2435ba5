package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.HttpLogin;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.browser.policy.RequestGate.Verdict;
import dev.deskhand.browser.policy.RequestRoute.Action;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Puts every request of the whole browser, each step of a redirect included, before the gate, and answers demands for logins. */
final class BidiRequestInterceptor {
    private static final int MOST_CHALLENGES = 500;

    private final BidiConnection connection;
    private final FirefoxCertificates certificates;
    private final Set<String> answeredChallenges = BoundedMap.set(MOST_CHALLENGES);
    private volatile @Nullable RequestGate gate;
    private volatile String spare = "";
    private @Nullable String intercept;
    private boolean bypassingCache;

    BidiRequestInterceptor(BidiConnection connection) {
        this.connection = connection;
        certificates = new FirefoxCertificates(connection);
    }

    void start(String spareTab, Deadline deadline) {
        spare = spareTab;
        connection.call(BidiCommand.addIntercept("authRequired"), deadline);
    }

    synchronized void enforce(RequestGate next, Deadline deadline) {
        gate = next;
        boolean wanted = next.decidesRequests()
                || !next.policy().settings().insecureOrigins().isEmpty();
        if (wanted && intercept == null) {
            intercept = connection
                    .call(BidiCommand.addIntercept("beforeRequestSent"), deadline)
                    .path("intercept")
                    .asString();
        } else if (!wanted && intercept != null) {
            connection.tell(BidiCommand.removeIntercept(intercept));
            intercept = null;
        }
        // Firefox holds back no request that its cache answers.
        boolean bypass = next.decidesRequests();
        if (bypass != bypassingCache) {
            connection.call(BidiCommand.bypassCache(bypass), deadline);
            bypassingCache = bypass;
        }
    }

    /** {@code tab} is null for a request of no page of ours, such as a service worker's. */
    void onHeld(String method, JsonNode event, @Nullable BidiTab tab) {
        JsonNode request = event.path("request");
        String id = request.path("request").asString();
        String url = request.path("url").asString("");
        RequestGate now = gate;
        if (now == null) {
            connection.tell(
                    method.equals("network.authRequired")
                            ? BidiCommand.answerChallenge(id, null)
                            : BidiCommand.onRequest("failRequest", id));
        } else if (method.equals("network.authRequired")) {
            boolean proxy = event.at("/response/status").asInt(0) == 407;
            // A login that was refused is not tried again, which could lock the account.
            Optional<HttpLogin> login = (proxy ? now.proxyLogin() : now.loginFor(url))
                    .filter(_ -> answeredChallenges.add(id + url + proxy));
            connection.tell(BidiCommand.answerChallenge(id, login.orElse(null)));
        } else {
            decide(now, event, tab);
        }
    }

    private void decide(RequestGate now, JsonNode event, @Nullable BidiTab tab) {
        JsonNode request = event.path("request");
        String id = request.path("request").asString();
        String url = request.path("url").asString("");
        List<HttpHeader> headers = BidiTraffic.headersOf(request);
        switch (now.decide(request.path("method").asString(""), url, name -> HttpHeader.valueIn(headers, name))) {
            case Verdict.Refused(String why) -> {
                if (tab != null && event.hasNonNull("navigation")) {
                    tab.emit(new TabEvent.Blocked(why));
                }
                connection.tell(BidiCommand.onRequest("failRequest", id));
            }
            case Verdict.Allowed allowed -> {
                if (tab != null && !(allowed.action() instanceof Action.Send)) {
                    tab.traffic().routed(id);
                }
                boolean unchecked = url.startsWith("https:")
                        && now.policy().acceptsAnyCertificateOf(url)
                        && !spare.equals(event.path("context").asString(""));
                allowed.whenDue(action -> {
                    switch (action) {
                        case Action.Send()
                        when unchecked ->
                            certificates.accept(
                                    url, spare, () -> connection.tell(BidiCommand.onRequest("continueRequest", id)));
                        case Action.Send() -> connection.tell(BidiCommand.onRequest("continueRequest", id));
                        case Action.Fail() -> connection.tell(BidiCommand.onRequest("failRequest", id));
                        case Action.Reply reply -> connection.tell(BidiCommand.provideResponse(id, reply));
                    }
                });
            }
        }
    }
}
