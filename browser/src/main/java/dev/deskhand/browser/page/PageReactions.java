package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.LoadError;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.session.BrowserDownloads;
import dev.deskhand.browser.session.LoadDiagnosis;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Result;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Waits for what one action sets off, such as a navigation, a popup or a download, and tells of it. */
public final class PageReactions {
    private static final Duration FOR_LOAD = Duration.ofSeconds(8);
    private static final Duration FOR_SIGN = Duration.ofSeconds(2);
    private static final Duration FOR_POPUP = Duration.ofSeconds(4);
    private static final Duration FOR_BLANK_POPUP = Duration.ofMillis(500);

    private final NavigationState loading;
    private final BrowserDownloads downloads;
    private final LoadDiagnosis diagnosis;
    private final String url;
    private final long documents;
    private final long attempts;
    private final long downloadsBegun;

    /**
     * To be made just before the action. It also has the page watched for everyone who will report on the action.
     *
     * @param fresh whether the action will replace the page, or the page cannot be read now, so that nothing is compared
     */
    public PageReactions(PageAccess access, BatchObservation observation, boolean fresh) {
        boolean watchedAlready = observation.watches(access.page());
        List<PageObserver> observers =
                observation.watch(access.page(), PageObserver.class, mode -> new PageObserver(access, mode, fresh));
        if (watchedAlready && !fresh) {
            observers.forEach(observer -> observer.beforeStep(access));
        }
        loading = access.tab().navigation();
        downloads = access.page().group().downloads();
        diagnosis = new LoadDiagnosis(access.session(), access.page());
        url = loading.url();
        documents = loading.documents();
        attempts = loading.attempts();
        downloadsBegun = downloads.begun();
        access.page().beginAction(watchedAlready);
    }

    /** The action has happened, so trouble in watching its effects is told as a remark and not as its failure. */
    public Result addTo(Result done, PageAccess access, boolean tellNavigation) {
        try {
            return settle(done, access, tellNavigation);
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            }
            return access.interrupted() ? done : done.omitting(Omission.unobserved(failure));
        }
    }

    private Result settle(Result done, PageAccess access, boolean tellNavigation) {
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
                String news = loading.unreachable() ? address + " did not load." : "Now at " + address + status() + ".";
                Optional<Failure> cause = loading.unreachable() ? diagnosis.cause(limit) : diagnosis.unmetLogin();
                result = result.plusLine(cause.map(PageReactions::sentence).orElse(news))
                        .with("navigated", true);
            }
            if (!arrived) {
                result = result.plusLine("The page is still loading; wait with browse_wait.");
            }
        }
        boolean ledNowhere = ledNowhere(access.page(), attempts, documents);
        for (OpenPage popup : access.page().group().awaitPopups(limit.within(FOR_POPUP))) {
            NavigationState its = popup.tab().navigation();
            Duration toSetOut = access.page().group().popupWillNavigate() ? FOR_POPUP : FOR_BLANK_POPUP;
            var _ = its.until(
                    () -> its.attempts() + its.moves() > 0
                            || popup.closedBecause().isPresent(),
                    limit.within(toSetOut));
            var _ = its.until(() -> !its.navigating() || popup.closedBecause().isPresent(), limit);
            ledNowhere |= ledNowhere(popup, 0, 0);
        }
        Optional<Failure> refusal = ledNowhere && tellNavigation
                ? diagnosis.cause(limit).filter(LoadError.CERTIFICATE::caused)
                : Optional.empty();
        if (refusal.isPresent()) {
            result = result.plusLine(sentence(refusal.get()));
        } else if (ledNowhere) {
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

    private static String sentence(Failure why) {
        return why.reason() + "; " + why.nextStep() + ".";
    }

    /** A navigation that ends with no new document is usually a download. */
    private static boolean ledNowhere(OpenPage page, long attempts, long documents) {
        NavigationState now = page.tab().navigation();
        return now.attempts() > attempts
                && now.documents() == documents
                && page.blocked().isEmpty();
    }

    private String status() {
        Integer status = loading.status();
        return status != null && status >= 400 && loading.documents() != documents ? " (HTTP " + status + ")" : "";
    }
}
