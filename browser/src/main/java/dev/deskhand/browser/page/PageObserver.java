package dev.deskhand.browser.page;

import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.PageLog;
import dev.deskhand.browser.session.PageTrouble;
import dev.deskhand.browser.session.RequestLine;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.OutlineDiff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Watches one page while actions are done to it. */
final class PageObserver implements BatchObservation.Observer {
    private static final Duration FOR_REPORT = Duration.ofSeconds(30);
    private static final Set<String> WRITING = Set.of("POST", "PUT", "PATCH", "DELETE");
    private static final int MOST_REQUESTS = 2;
    private static final int MOST_CHARS = 4000;

    private final BrowserSession session;
    private final OpenPage page;
    private final PageTrouble trouble;
    private final long documents;
    private final long requests;
    private final PageWatch watch = new PageWatch();
    private @Nullable PageComparison comparison;
    private ViewportComparison pictures = ViewportComparison.NONE;

    /** @param fresh whether the page is about to be replaced or cannot be read now, so that nothing is compared */
    PageObserver(PageAccess access, ObserveMode mode, boolean fresh) {
        session = access.session();
        page = access.page();
        trouble = page.troubleFromNow();
        requests = page.network().read().cursor();
        DocumentWatch.prepare(page.tab());
        if (!fresh && mode == ObserveMode.CHANGES) {
            PageOutline before = PageComparison.outline(access);
            comparison = new PageComparison(before);
            watch.watchForComparing(access, before.documents());
            if (watch.needsScreenshot()) {
                pictures = ViewportComparison.begin(access);
            }
        } else if (!fresh) {
            watch.watchTop(access, DocumentWatch.Start.WAITING);
        }
        documents = page.tab().navigation().documents();
    }

    /** To be called before each later action, which may take away what an earlier one brought up. */
    void beforeStep(PageAccess access) {
        watch.watchTop(access, DocumentWatch.Start.LATE);
        PageComparison comparing = comparing();
        if (comparing != null && comparing.takesGlances() && watch.hasNews(access)) {
            comparing.glance(access);
        }
    }

    @Override
    public String subject() {
        return "Page " + page.name();
    }

    @Override
    public Result changes(Deadline deadline) {
        return atRest(deadline, (access, effects, work) -> {
            PageComparison comparing = comparing();
            if (comparing != null) {
                return compare(access, comparing, effects, work);
            }
            PageOutline now = PageOutline.of(access, null, PageOutline.Detail.BRIEF);
            TextExcerpt brief = RepeatedLandmarks.brief(page, now.rows(), MOST_CHARS);
            return withTrouble(PageOutline.reply(brief, "The page now; browse_snapshot shows more"))
                    .omitting(now.omissions())
                    .omitting(work);
        });
    }

    @Override
    public Result screenshot(Deadline deadline) {
        return atRest(
                deadline,
                (access, _, work) -> withTrouble(PageCapturer.viewport(access)).omitting(work));
    }

    /** Null once the page is another than the one that was outlined. */
    private @Nullable PageComparison comparing() {
        return page.tab().navigation().documents() == documents ? comparison : null;
    }

    private Result compare(
            PageAccess access, PageComparison comparing, Map<DocumentWatch, JsonNode> seen, Optional<Omission> work) {
        PageOutline now = PageComparison.outline(access);
        List<String> differences = comparing.differences(now);
        var effects = new PageEffects(access, List.copyOf(seen.values()));
        PageTrouble.Report failures = trouble.soFar();
        var gaps = new ArrayList<>(now.omissions());
        gaps.addAll(failures.omissions());
        work.ifPresent(gaps::add);

        var lines = new ArrayList<String>();
        failures.lines().forEach(line -> lines.add("! " + line));
        lines.addAll(effects.major());
        comparing.cameAndWent(now).ifPresent(lines::add);
        lines.addAll(differences);
        if (differences.isEmpty()) {
            ViewportComparison.Verdict canvases = pictures.compare(access, seen);
            canvases.changed().stream()
                    .limit(1)
                    .map(effects::place)
                    .map(PageEffects::pictureChanged)
                    .forEach(lines::add);
            if (canvases.unknown()) {
                gaps.add(Omission.unread("a canvas could not be compared", "see it with browse_screenshot"));
            }
            lines.addAll(sentRequests());
            lines.addAll(effects.minor());
        }
        Result report = new OutlineDiff(lines).report("Nothing changed on the page.", gaps, MOST_CHARS);
        boolean unaltered =
                differences.isEmpty() && now.omissions().isEmpty() && (!lines.isEmpty() || work.isPresent());
        return unaltered
                ? Result.of(work.isPresent() ? "No text or control has changed yet." : "No text or control changed.")
                        .plus(report)
                : report;
    }

    /** A form that was saved may show no sign of it, and must not be sent twice. */
    private List<String> sentRequests() {
        return page.network().read().entries().stream()
                .filter(entry -> entry.seq() > requests)
                .map(PageLog.Entry::value)
                .filter(sent -> WRITING.contains(sent.method())
                        && List.of("fetch", "xhr").contains(sent.type()))
                .filter(sent -> !sent.outcome().failed())
                .limit(MOST_REQUESTS)
                .map(sent -> Texts.oneLine("* sent " + RequestLine.of(sent, session.mask())))
                .toList();
    }

    private Result withTrouble(Result seen) {
        PageTrouble.Report failures = trouble.soFar();
        Result result = failures.lines().isEmpty() || seen.text().contains(Texts.UNTRUSTED)
                ? seen
                : seen.plusLine(Texts.UNTRUSTED);
        for (String line : failures.lines()) {
            result = result.plusLine("! " + line);
        }
        return result.omitting(failures.omissions());
    }

    private interface Look {
        /** @param work what the page is still doing */
        Result at(PageAccess access, Map<DocumentWatch, JsonNode> effects, Optional<Omission> work);
    }

    /** A batch's report is no reply of a browser tool, so nothing else would mask what a failure quotes. */
    private Result atRest(Deadline deadline, Look look) {
        try {
            return page.interruptibly(deadline.within(FOR_REPORT), limit -> {
                var access = new PageAccess(session, page, limit);
                Optional<Omission> work = watch.awaitRest(access, this::comparing)
                        .map(what -> new Omission(
                                Omission.Kind.UNOBSERVED,
                                "the page is still working: " + what,
                                "use browse_wait for what should come"));
                return look.at(access, watch.end(access), work);
            });
        } catch (Failure failure) {
            throw failure.reworded(session.mask()::apply);
        } finally {
            page.tab().runInNextDocuments(null);
        }
    }
}
