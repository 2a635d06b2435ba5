package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** Sends a tab's main frame elsewhere, and keeps its {@link NavigationState} in step with what the browser reports. */
final class CdpNavigator {
    private final CdpSession session;
    private final String id;
    private final NavigationState navigation;
    private String loader = "";

    CdpNavigator(CdpSession session, String frameId, NavigationState navigation) {
        this.session = session;
        id = frameId;
        this.navigation = navigation;
    }

    boolean navigate(String url, Deadline deadline) {
        long moves = navigation.moves();
        JsonNode started;
        try {
            started = deadline.await(session.send(CdpCommand.navigate(url)), "waiting for the server to answer");
        } catch (Failure failure) {
            if (failure.code() == Code.TIMEOUT || failure.code() == Code.CANCELLED) {
                session.tell(CdpCommand.of("Page.stopLoading"));
            }
            throw failure.code() == Code.PROTOCOL_ERROR ? BrowserFailures.navigation(url, failure.reason()) : failure;
        }
        if (started.path("isDownload").asBoolean(false)) {
            return false;
        }
        String error = started.path("errorText").asString("");
        // An error page is committed like any other, and the next call must not race it.
        if (!error.equals("net::ERR_ABORTED") && !navigation.until(() -> navigation.moves() > moves, deadline)) {
            throw deadline.timeout("waiting for the page to arrive");
        } else if (!error.isEmpty()) {
            throw BrowserFailures.navigation(navigation.moves() > moves ? navigation.url() : url, error);
        }
        return true;
    }

    boolean go(BrowserTab.Step step, Deadline deadline) {
        long moves = navigation.moves();
        long attempts = navigation.attempts();
        if (step == BrowserTab.Step.RELOAD) {
            session.call(CdpCommand.of("Page.reload"), deadline);
        } else {
            JsonNode history = session.call(CdpCommand.of("Page.getNavigationHistory"), deadline);
            JsonNode entry = history.path("entries")
                    .path(history.path("currentIndex").asInt() + (step == BrowserTab.Step.BACK ? -1 : 1));
            if (entry.isMissingNode()) {
                return false;
            }
            session.call(CdpCommand.navigateToHistoryEntry(entry.path("id").asInt()), deadline);
        }
        BooleanSupplier over =
                () -> navigation.moves() > moves || (navigation.attempts() > attempts && !navigation.navigating());
        if (!navigation.until(over, deadline)) {
            throw deadline.timeout("waiting for the page to arrive");
        } else if (navigation.moves() == moves) {
            throw BrowserFailures.navigation("the page", "its navigation was aborted");
        }
        return true;
    }

    void onEvent(String method, JsonNode event) {
        // Any other failure goes on to an error page.
        if (method.equals("Network.loadingFailed")
                && event.path("errorText").asString("").equals("net::ERR_ABORTED")
                && loader.equals(event.path("requestId").asString(""))) {
            navigation.stopped();
        }
        JsonNode frame = event.path("frame");
        if (!id.equals(event.path("frameId").asString(""))
                && !id.equals(frame.path("id").asString(""))) {
            return;
        }
        switch (method) {
            case "Page.frameRequestedNavigation" -> {
                if (event.path("disposition").asString("").equals("currentTab")) {
                    navigation.requested();
                }
            }
            case "Page.frameStartedNavigating" -> {
                if (!event.path("navigationType").asString("").endsWith("ameDocument")) {
                    loader = event.path("loaderId").asString("");
                    navigation.started();
                }
            }
            case "Network.responseReceived" -> {
                JsonNode response = event.path("response");
                if (event.path("type").asString("").equals("Document")
                        && response.path("url").asString("").startsWith("http")) {
                    navigation.answered(response.path("status").asInt());
                }
            }
            case "Page.frameNavigated" -> {
                loader = "";
                navigation.committed(urlOf(frame), frame.has("unreachableUrl"));
                if (event.path("type").asString("").equals("BackForwardCacheRestore")) {
                    Arrays.stream(LoadState.values()).forEach(navigation::reach);
                }
            }
            case "Page.navigatedWithinDocument" ->
                navigation.moved(event.path("url").asString());
            case "Page.frameStoppedLoading" -> {
                navigation.reach(LoadState.DOMCONTENTLOADED);
                navigation.reach(LoadState.LOAD);
                navigation.stopped();
            }
            case "Page.lifecycleEvent" ->
                Arrays.stream(LoadState.values())
                        .filter(state ->
                                state.name().equalsIgnoreCase(event.path("name").asString("")))
                        .forEach(navigation::reach);
            default -> {}
        }
    }

    static String urlOf(JsonNode frame) {
        return frame.path("unreachableUrl")
                .asString(frame.path("url").asString("")
                        + frame.path("urlFragment").asString(""));
    }
}
