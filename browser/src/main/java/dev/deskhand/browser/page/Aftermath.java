package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.Loading;
import dev.deskhand.browser.session.Downloads;
import dev.deskhand.browser.session.Page;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.Changes;
import dev.deskhand.ui.outline.Observe;
import dev.deskhand.ui.outline.Row;
import java.time.Duration;
import java.util.List;

/** Notes a page's state before an action, and afterwards waits for what the action set off and tells of it. */
public final class Aftermath {
    private static final Duration FOR_LOAD = Duration.ofSeconds(8);
    private static final Duration FOR_SIGN = Duration.ofSeconds(2);
    private static final Duration FOR_POPUP = Duration.ofSeconds(4);
    private static final Duration FOR_BLANK_POPUP = Duration.ofMillis(500);
    private static final Duration FOR_CALM = Duration.ofSeconds(2);
    private static final int CALM_MILLIS = 40;
    private static final int MOST_CHARS = 4000;

    private Visit visit;
    private final Observe observe;
    private final Loading loading;
    private final Downloads downloads;
    private final String url;
    private final long documents;
    private final long attempts;
    private final long downloadsBegun;
    private final List<Row> before;

    /** With {@code fresh}, the action will replace the page or the page cannot be read now, so nothing is compared. */
    public Aftermath(Visit visit, Observe observe, boolean fresh) {
        this.visit = visit;
        this.observe = observe;
        before = observe == Observe.CHANGES && !fresh
                ? Outline.of(visit, null, true).rows()
                : List.of();
        loading = visit.tab().loading();
        downloads = visit.page().kin().downloads();
        url = loading.url();
        documents = loading.documents();
        attempts = loading.attempts();
        downloadsBegun = downloads.begun();
        visit.page().beginAction();
    }

    /** Carries on under another visit to the same page, once a dialog that stopped the first has gone. */
    public Aftermath during(Visit next) {
        visit = next;
        return this;
    }

    /** The action has happened, so trouble in watching its effects is told as a remark and not as its failure. */
    public Result addTo(Result done, Camera camera, boolean tellNavigation) {
        Result result = done;
        try {
            result = settle(result, tellNavigation);
            if (observe != Observe.NONE && !loading.navigating()) {
                calm();
                result = observe == Observe.CHANGES ? result.plusLine(changes()) : camera.addView(visit, result);
            }
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            } else if (!visit.interrupted()) {
                result = result.plusLine("What followed could not be seen: " + failure.reason() + ".");
            }
        }
        return result;
    }

    private Result settle(Result done, boolean tellNavigation) {
        Result result = done;
        Deadline limit = visit.deadline().within(FOR_LOAD);
        limit.checkCancelled();
        if (tellNavigation) {
            boolean arrived = loading.until(
                    () -> !loading.navigating()
                            && (loading.documents() == documents || loading.has(LoadState.DOMCONTENTLOADED)),
                    limit);
            if (loading.documents() != documents || !loading.url().equals(url)) {
                String address = visit.mask().cut(loading.url(), 200);
                result = result.plusLine(
                                loading.unreachable()
                                        ? address + " did not load."
                                        : "Now at " + address + status() + ".")
                        .with("navigated", true);
            }
            if (!arrived) {
                result = result.plusLine("The page is still loading; wait with browse_wait.");
            }
        }
        boolean ledNowhere = ledNowhere(visit.page(), attempts, documents);
        for (Page popup : visit.page().kin().awaitPopups(limit.within(FOR_POPUP))) {
            Loading its = popup.tab().loading();
            Duration toSetOut = visit.page().kin().popupWillNavigate() ? FOR_POPUP : FOR_BLANK_POPUP;
            var _ = its.until(
                    () -> its.attempts() + its.moves() > 0
                            || popup.closedBecause().isPresent(),
                    limit.within(toSetOut));
            var _ = its.until(() -> !its.navigating() || popup.closedBecause().isPresent(), limit);
            ledNowhere |= ledNowhere(popup, 0, 0);
        }
        if (ledNowhere) {
            var _ = downloads.awaitBeginning(downloadsBegun, limit.within(FOR_SIGN));
        }
        if (downloads.begun() > downloadsBegun && !downloads.awaitEnds(limit)) {
            result = result.plusLine(
                    "Still downloading " + String.join(", ", downloads.unfinished()) + "; see browse_downloads.");
        }
        if (visit.page().awaitChooser(limit.within(Duration.ZERO)).isPresent()) {
            result = result.plusLine("It asked for a file; give one with browse_upload on the same target.");
        }
        return result;
    }

    /** A navigation that ends with no new document is usually a download. */
    private static boolean ledNowhere(Page page, long attempts, long documents) {
        Loading now = page.tab().loading();
        return now.attempts() > attempts
                && now.documents() == documents
                && page.blocked().isEmpty();
    }

    private String status() {
        Integer status = loading.status();
        return status != null && status >= 400 && loading.documents() != documents ? " (HTTP " + status + ")" : "";
    }

    /** Waits until the requests that the action began have ended and the document has stopped changing. */
    private void calm() {
        Deadline limit = visit.deadline().within(FOR_CALM);
        do {
            var _ = visit.page().awaitFetches(limit);
            var _ = loading.until(() -> loading.has(LoadState.DOMCONTENTLOADED), limit);
            long left = Math.min(limit.remaining().toMillis(), 1000);
            var _ = visit.unlessLeaving(brief -> visit.document().ask(brief, "quiet", CALM_MILLIS, left));
        } while ((visit.page().isFetching() || loading.navigating()) && !limit.expired());
    }

    private String changes() {
        if (before.isEmpty() || loading.documents() != documents) {
            return Landmarks.brief(visit.page(), Outline.of(visit, null, false).rows(), MOST_CHARS)
                    .text("The page now; browse_snapshot shows more");
        }
        Changes changes = Changes.between(before, Outline.of(visit, null, true).rows());
        return changes.isEmpty() ? "Nothing changed on the page." : Texts.UNTRUSTED + "\n" + changes.text(MOST_CHARS);
    }
}
