package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** Sends a tab's main frame elsewhere, and keeps its {@link NavigationState} in step with what the browser reports. */
final class CdpNavigator {
    private final CdpSession channel;
    private final String id;
    private final NavigationState loading;
    private String loader = "";

    CdpNavigator(CdpSession channel, String frameId, NavigationState loading) {
        this.channel = channel;
        id = frameId;
        this.loading = loading;
    }

    boolean navigate(String url, Deadline deadline) {
        long moves = loading.moves();
        JsonNode started;
        try {
            started = deadline.await(channel.send(CdpCommand.navigate(url)), "waiting for the server to answer");
        } catch (Failure failure) {
            if (failure.code() == Code.TIMEOUT || failure.code() == Code.CANCELLED) {
                channel.tell(CdpCommand.of("Page.stopLoading"));
            }
            throw failure.code() == Code.PROTOCOL_ERROR ? BrowserFailures.navigation(url, failure.reason()) : failure;
        }
        if (started.path("isDownload").asBoolean(false)) {
            return false;
        }
        String error = started.path("errorText").asString("");
        // An error page is committed like any other, and the next call must not race it.
        if (!error.equals("net::ERR_ABORTED") && !loading.until(() -> loading.moves() > moves, deadline)) {
            throw deadline.timeout("waiting for the page to arrive");
        } else if (!error.isEmpty()) {
            throw BrowserFailures.navigation(url, error);
        }
        return true;
    }

    boolean go(BrowserTab.Step step, Deadline deadline) {
        long moves = loading.moves();
        long attempts = loading.attempts();
        if (step == BrowserTab.Step.RELOAD) {
            channel.call(CdpCommand.of("Page.reload"), deadline);
        } else {
            JsonNode history = channel.call(CdpCommand.of("Page.getNavigationHistory"), deadline);
            JsonNode entry = history.path("entries")
                    .path(history.path("currentIndex").asInt() + (step == BrowserTab.Step.BACK ? -1 : 1));
            if (entry.isMissingNode()) {
                return false;
            }
            channel.call(CdpCommand.navigateToHistoryEntry(entry.path("id").asInt()), deadline);
        }
        if (!loading.until(
                () -> loading.moves() > moves || (loading.attempts() > attempts && !loading.navigating()), deadline)) {
            throw deadline.timeout("waiting for the page to arrive");
        } else if (loading.moves() == moves) {
            throw BrowserFailures.navigation("the page", "its navigation was aborted");
        }
        return true;
    }

    void hear(String method, JsonNode event) {
        if (method.equals("Network.loadingFailed")
                && loader.equals(event.path("requestId").asString(""))) {
            loading.stopped();
        }
        JsonNode frame = event.path("frame");
        if (!id.equals(event.path("frameId").asString(""))
                && !id.equals(frame.path("id").asString(""))) {
            return;
        }
        switch (method) {
            case "Page.frameRequestedNavigation" -> {
                if (event.path("disposition").asString("").equals("currentTab")) {
                    loading.requested();
                }
            }
            case "Page.frameStartedNavigating" -> {
                if (!event.path("navigationType").asString("").endsWith("ameDocument")) {
                    loader = event.path("loaderId").asString("");
                    loading.started();
                }
            }
            case "Network.responseReceived" -> {
                JsonNode response = event.path("response");
                if (event.path("type").asString("").equals("Document")
                        && response.path("url").asString("").startsWith("http")) {
                    loading.answered(response.path("status").asInt());
                }
            }
            case "Page.frameNavigated" -> {
                loader = "";
                loading.committed(urlOf(frame), frame.has("unreachableUrl"));
                if (event.path("type").asString("").equals("BackForwardCacheRestore")) {
                    Arrays.stream(LoadState.values()).forEach(loading::reach);
                }
            }
            case "Page.navigatedWithinDocument" ->
                loading.moved(event.path("url").asString());
            case "Page.frameStoppedLoading" -> {
                loading.reach(LoadState.DOMCONTENTLOADED);
                loading.reach(LoadState.LOAD);
                loading.stopped();
            }
            case "Page.lifecycleEvent" ->
                Arrays.stream(LoadState.values())
                        .filter(state ->
                                state.name().equalsIgnoreCase(event.path("name").asString("")))
                        .forEach(loading::reach);
            default -> {}
        }
    }

    static String urlOf(JsonNode frame) {
        return frame.path("unreachableUrl")
                .asString(frame.path("url").asString("")
                        + frame.path("urlFragment").asString(""));
    }
}
