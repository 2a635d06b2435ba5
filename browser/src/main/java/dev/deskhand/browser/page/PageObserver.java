package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.session.BrowserDownloads;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.ObserveMode;
import dev.deskhand.ui.outline.OutlineDiff;
import dev.deskhand.ui.outline.OutlineRow;
import java.time.Duration;
import java.util.List;

/** Notes a page's state before an action, and afterwards waits for what the action set off and tells of it. */
public final class PageObserver {
    private static final Duration FOR_LOAD = Duration.ofSeconds(8);
    private static final Duration FOR_SIGN = Duration.ofSeconds(2);
    private static final Duration FOR_POPUP = Duration.ofSeconds(4);
    private static final Duration FOR_BLANK_POPUP = Duration.ofMillis(500);
    private static final Duration FOR_CALM = Duration.ofSeconds(2);
    private static final int CALM_MILLIS = 40;
    private static final int MOST_CHARS = 4000;

    private PageAccess access;
    private final ObserveMode observe;
    private final NavigationState loading;
    private final BrowserDownloads downloads;
    private final String url;
    private final long documents;
    private final long attempts;
    private final long downloadsBegun;
    private final List<OutlineRow> before;

    /** With {@code fresh}, the action will replace the page or the page cannot be read now, so nothing is compared. */
    public PageObserver(PageAccess access, ObserveMode observe, boolean fresh) {
        this.access = access;
        this.observe = observe;
        before = observe == ObserveMode.CHANGES && !fresh
                ? PageOutline.of(access, null, true).rows()
                : List.of();
        loading = access.tab().loading();
        downloads = access.page().group().downloads();
        url = loading.url();
        documents = loading.documents();
        attempts = loading.attempts();
        downloadsBegun = downloads.begun();
        access.page().beginAction();
    }

    /** Carries on under another visit to the same page, once a dialog that stopped the first has gone. */
    public PageObserver during(PageAccess next) {
        access = next;
        return this;
    }

    /** The action has happened, so trouble in watching its effects is told as a remark and not as its failure. */
    public Result addTo(Result done, PageCapturer capturer, boolean tellNavigation) {
        Result result = done;
        try {
            result = settle(result, tellNavigation);
            if (observe != ObserveMode.NONE && !loading.navigating()) {
                calm();
                result = observe == ObserveMode.CHANGES ? result.plusLine(changes()) : capturer.addView(access, result);
            }
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            } else if (!access.interrupted()) {
                result = result.plusLine("What followed could not be seen: " + failure.reason() + ".");
            }
        }
        return result;
    }

    private Result settle(Result done, boolean tellNavigation) {
        Result result = done;
        Deadline limit = access.deadline().within(FOR_LOAD);
        limit.checkCancelled();
        if (tellNavigation) {
            boolean arrived = loading.until(
                    () -> !loading.navigating()
                            && (loading.documents() == documents || loading.has(LoadState.DOMCONTENTLOADED)),
                    limit);
            if (loading.documents() != documents || !loading.url().equals(url)) {
                String address = access.mask().cut(loading.url(), 200);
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
        boolean ledNowhere = ledNowhere(access.page(), attempts, documents);
        for (OpenPage popup : access.page().group().awaitPopups(limit.within(FOR_POPUP))) {
            NavigationState its = popup.tab().loading();
            Duration toSetOut = access.page().group().popupWillNavigate() ? FOR_POPUP : FOR_BLANK_POPUP;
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
        if (access.page().awaitChooser(limit.within(Duration.ZERO)).isPresent()) {
            result = result.plusLine("It asked for a file; give one with browse_upload on the same target.");
        }
        return result;
    }

    /** A navigation that ends with no new document is usually a download. */
    private static boolean ledNowhere(OpenPage page, long attempts, long documents) {
        NavigationState now = page.tab().loading();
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
        Deadline limit = access.deadline().within(FOR_CALM);
        do {
            var _ = access.page().awaitFetches(limit);
            var _ = loading.until(() -> loading.has(LoadState.DOMCONTENTLOADED), limit);
            long left = Math.min(limit.remaining().toMillis(), 1000);
            var _ = access.unlessLeaving(brief -> access.document().ask(brief, "quiet", CALM_MILLIS, left));
        } while ((access.page().isFetching() || loading.navigating()) && !limit.expired());
    }

    private String changes() {
        if (before.isEmpty() || loading.documents() != documents) {
            return RepeatedLandmarks.brief(
                            access.page(), PageOutline.of(access, null, false).rows(), MOST_CHARS)
                    .text("The page now; browse_snapshot shows more");
        }
        OutlineDiff changes =
                OutlineDiff.between(before, PageOutline.of(access, null, true).rows());
        return changes.isEmpty() ? "Nothing changed on the page." : Texts.UNTRUSTED + "\n" + changes.text(MOST_CHARS);
    }
}
