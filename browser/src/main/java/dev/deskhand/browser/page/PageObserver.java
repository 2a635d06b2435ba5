package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.OutlineDiff;
import dev.deskhand.ui.outline.OutlineRow;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Watches one page while actions are done to it. */
final class PageObserver implements BatchObservation.Observer {
    private static final Duration FOR_REPORT = Duration.ofSeconds(30);
    private static final Duration FOR_CALM = Duration.ofSeconds(2);
    private static final int CALM_MILLIS = 40;
    private static final int MOST_CHARS = 4000;

    private final BrowserSession session;
    private final OpenPage page;
    private final List<OutlineRow> before;
    private final long documents;

    PageObserver(PageAccess access, boolean compares) {
        session = access.session();
        page = access.page();
        before = compares ? PageOutline.of(access, null, true).rows() : List.of();
        documents = page.tab().navigation().documents();
    }

    @Override
    public String subject() {
        return "Page " + page.name();
    }

    @Override
    public Result changes(Deadline deadline) {
        return whenCalm(deadline, access -> {
            if (before.isEmpty() || page.tab().navigation().documents() != documents) {
                PageOutline now = PageOutline.of(access, null, false);
                TextExcerpt brief = RepeatedLandmarks.brief(page, now.rows(), MOST_CHARS);
                return PageOutline.reply(brief, "The page now; browse_snapshot shows more")
                        .omitting(now.omissions());
            }
            PageOutline now = PageOutline.of(access, null, true);
            return OutlineDiff.between(before, now.rows())
                    .report("Nothing changed on the page.", now.omissions(), MOST_CHARS);
        });
    }

    @Override
    public Result screenshot(Deadline deadline) {
        return whenCalm(deadline, PageCapturer::viewport);
    }

    /** A batch's report is no reply of a browser tool, so nothing else would mask what a failure quotes. */
    private Result whenCalm(Deadline deadline, Function<PageAccess, Result> look) {
        try {
            return page.interruptibly(deadline.within(FOR_REPORT), limit -> {
                var access = new PageAccess(session, page, limit);
                awaitCalm(access);
                return look.apply(access);
            });
        } catch (Failure failure) {
            throw failure.reworded(session.mask()::apply);
        }
    }

    /** Waits until the requests that the actions began have ended and the document has stopped changing. */
    private void awaitCalm(PageAccess access) {
        NavigationState loading = page.tab().navigation();
        Deadline limit = access.deadline().within(FOR_CALM);
        do {
            var _ = page.awaitFetches(limit);
            var _ = loading.until(() -> !loading.navigating() && loading.has(LoadState.DOMCONTENTLOADED), limit);
            long left = Math.min(limit.remaining().toMillis(), 1000);
            var _ = access.unlessLeaving(brief -> access.document().ask(brief, "quiet", CALM_MILLIS, left));
        } while ((page.isFetching() || loading.navigating()) && !limit.expired());
        if (loading.navigating()) {
            throw new Failure(
                    Code.TIMEOUT, "the next page has not arrived", "wait for it, then take a browse_snapshot");
        }
    }
}
