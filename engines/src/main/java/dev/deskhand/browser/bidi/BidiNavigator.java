package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Sends a tab elsewhere, and keeps its {@link NavigationState} in step with what Firefox reports. */
final class BidiNavigator {
    private static final Pattern ERROR_PAGE = Pattern.compile("about:(neterror|certerror|httpsonlyerror|blocked).*");
    private static final Pattern ERROR_NAME = Pattern.compile("(?s).*\\b((?:NS|SEC|SSL|MOZILLA)_[A-Z_]+)\\b.*");

    /** These leave the old page in place. After any other error, Firefox shows a page of its own. */
    private static final Set<String> ABORTS = Set.of("NS_BINDING_ABORTED", "NS_ERROR_ABORT");

    private static final Duration FOR_ERROR_PAGE = Duration.ofSeconds(5);

    private final BidiConnection connection;
    private final String id;
    private final NavigationState navigation;
    private volatile String current = "";
    private volatile String heading = "";
    private volatile String downloaded = "";

    BidiNavigator(BidiConnection connection, String id, NavigationState navigation) {
        this.connection = connection;
        this.id = id;
        this.navigation = navigation;
    }

    boolean navigate(String url, Deadline deadline) {
        if (url.regionMatches(true, 0, "file:", 0, 5)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "Firefox cannot keep a file: page to the workspace and file_roots",
                    "serve the folder over http, or browse_close and open chromium");
        }
        return travel(BidiCommand.navigate(id, url), url, deadline);
    }

    boolean go(BrowserTab.Step step, Deadline deadline) {
        BidiCommand command = step == BrowserTab.Step.RELOAD
                ? BidiCommand.on(id, "reload")
                : BidiCommand.traverseHistory(id, step == BrowserTab.Step.BACK ? -1 : 1);
        try {
            var _ = travel(command, navigation.url(), deadline);
            return true;
        } catch (Failure failure) {
            if (failure.reason().contains("no such history entry")) {
                return false;
            }
            throw failure;
        }
    }

    /** Tells whether it led to a document. */
    private boolean travel(BidiCommand command, String url, Deadline deadline) {
        long moves = navigation.moves();
        long attempts = navigation.attempts();
        downloaded = "";
        try {
            deadline.await(connection.send(command), "waiting for the server to answer");
        } catch (Failure failure) {
            if (failure.code() == Code.TIMEOUT || failure.code() == Code.CANCELLED) {
                connection.tell(BidiCommand.evaluate(id, BidiCommand.World.OURS, "stop()"));
            }
            if (failure.code() != Code.PROTOCOL_ERROR) {
                throw failure;
            }
            String error = ERROR_NAME.matcher(failure.reason()).replaceFirst("$1");
            // An error page is committed like any other, and the next call must not race it.
            var _ = navigation.until(() -> !navigation.navigating(), deadline.within(FOR_ERROR_PAGE));
            throw BrowserFailures.navigation(navigation.moves() > moves ? navigation.url() : url, error);
        }
        if (!navigation.until(
                () -> navigation.moves() > moves || (navigation.attempts() > attempts && !navigation.navigating()),
                deadline)) {
            throw deadline.timeout("waiting for the page to arrive");
        } else if (navigation.moves() == moves && downloaded.isEmpty()) {
            throw BrowserFailures.navigation(url, "its navigation was aborted");
        }
        return navigation.moves() > moves;
    }

    /** For the events of the tab's top document. */
    void onEvent(String method, JsonNode event) {
        String url = event.path("url").asString("");
        String attempt = event.path("navigation").asString("");
        boolean ours = !attempt.isEmpty() && attempt.equals(current);
        switch (method) {
            case "browsingContext.navigationStarted" -> {
                current = attempt;
                heading = url;
                navigation.started();
            }
            case "network.beforeRequestSent" ->
                heading = ours ? event.at("/request/url").asString(heading) : heading;
            case "network.responseStarted", "network.responseCompleted" -> {
                if (ours && heading.startsWith("http")) {
                    navigation.answered(event.at("/response/status").asInt());
                }
            }
            case "network.fetchError" -> {
                if (ours && ABORTS.contains(event.path("errorText").asString(""))) {
                    navigation.stopped();
                }
            }
            case "browsingContext.downloadWillBegin", "browsingContext.navigationFailed" -> {
                if (ours) {
                    downloaded = method.endsWith("Begin") ? attempt : downloaded;
                    navigation.stopped();
                }
            }
            case "browsingContext.navigationCommitted" -> {
                boolean failed = ERROR_PAGE.matcher(url).matches();
                navigation.committed(failed ? heading : url, failed);
            }
            case "browsingContext.fragmentNavigated", "browsingContext.historyUpdated" -> navigation.moved(url);
            case "browsingContext.domContentLoaded", "browsingContext.load" -> {
                navigation.reach(LoadState.DOMCONTENTLOADED);
                // An error page never tells of its load.
                if (method.endsWith("load") || navigation.unreachable()) {
                    navigation.reach(LoadState.LOAD);
                }
            }
            default -> {}
        }
    }
}
