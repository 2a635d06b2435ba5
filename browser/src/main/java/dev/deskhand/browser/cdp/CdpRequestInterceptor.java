package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.BrowserPolicy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Puts every request, each step of a redirect included, before the policy. In a browser of our own that is done for the
 * whole browser; in the user's, only for the sessions that we drive.
 */
final class CdpRequestInterceptor {
    private final boolean perSession;
    private final Set<CdpSession> sessions = ConcurrentHashMap.newKeySet();
    private final Function<String, Optional<CdpTab>> tabWithFrame;
    private volatile @Nullable BrowserPolicy policy;

    CdpRequestInterceptor(@Nullable CdpSession wholeBrowser, Function<String, Optional<CdpTab>> tabWithFrame) {
        this.tabWithFrame = tabWithFrame;
        perSession = wholeBrowser == null;
        if (wholeBrowser != null) {
            sessions.add(wholeBrowser);
        }
    }

    CompletableFuture<?> enforce(BrowserPolicy next) {
        BrowserPolicy earlier = policy;
        policy = next;
        boolean same = earlier != null && earlier.limitsOrigins() == next.limitsOrigins();
        return CompletableFuture.allOf(
                sessions.stream().filter(_ -> !same).map(this::intercept).toArray(CompletableFuture<?>[]::new));
    }

    void watch(CdpSession session) {
        if (perSession) {
            sessions.add(session);
            var _ = intercept(session);
        }
    }

    void forget(CdpSession session) {
        sessions.remove(session);
    }

    private CompletableFuture<JsonNode> intercept(CdpSession session) {
        BrowserPolicy now = policy;
        boolean everything = now != null && now.limitsOrigins();
        if (perSession) {
            session.tell(CdpCommand.bypassServiceWorkers(everything));
        }
        return session.send(
                CdpCommand.enableFetch(everything ? List.of("file:*", "http:*", "https:*") : List.of("file:*")));
    }

    void decide(CdpSession session, JsonNode paused) {
        String id = paused.path("requestId").asString();
        BrowserPolicy now = policy;
        Optional<String> refusal = now == null
                ? Optional.of("the browser is still starting")
                : now.refusal(paused.path("request").path("url").asString());
        if (refusal.isEmpty()) {
            session.tell(CdpCommand.continueRequest(id));
            return;
        }
        boolean document = paused.path("resourceType").asString("").equals("Document");
        if (document) {
            tabWithFrame
                    .apply(paused.path("frameId").asString(""))
                    .ifPresent(tab -> tab.emit(new TabEvent.Blocked(refusal.get())));
        }
        // An aborted navigation leaves the old page in place, where a blocked one would show an error page.
        session.tell(CdpCommand.failRequest(id, document ? "Aborted" : "BlockedByClient"));
    }
}
