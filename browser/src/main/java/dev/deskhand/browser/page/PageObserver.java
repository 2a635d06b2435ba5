package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.PageTrouble;
import dev.deskhand.core.failure.Code;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Watches one page while actions are done to it. */
final class PageObserver implements BatchObservation.Observer {
    private static final Duration FOR_REPORT = Duration.ofSeconds(30);
    private static final Duration FOR_REST = Duration.ofSeconds(2);
    private static final Duration FOR_FRAME = Duration.ofSeconds(4);
    private static final int MOST_CHARS = 4000;

    private final BrowserSession session;
    private final OpenPage page;
    private final PageTrouble trouble;
    private final long documents;
    private final List<DocumentWatch> watches = new ArrayList<>();
    private @Nullable PageComparison comparison;
    private Optional<ViewportComparison> pictures = Optional.empty();

    /** @param fresh whether the page is about to be replaced or cannot be read now, so that nothing is compared */
    PageObserver(PageAccess access, ObserveMode mode, boolean fresh) {
        session = access.session();
        page = access.page();
        trouble = page.troubleFromNow();
        if (!fresh && mode == ObserveMode.CHANGES) {
            PageOutline before = PageComparison.outline(access);
            comparison = new PageComparison(before);
            FrameDocument top = access.document();
            for (FrameDocument document : before.documents()) {
                boolean framed = !document.equals(top);
                tolerantly(
                                access,
                                framed,
                                limit -> DocumentWatch.begin(document, framed, DocumentWatch.Start.COMPARING, limit))
                        .ifPresent(watches::add);
            }
            if (watches.stream().anyMatch(DocumentWatch::needsScreenshot)) {
                pictures = ViewportComparison.begin(access);
            }
        } else if (!fresh) {
            watchTop(access, DocumentWatch.Start.WAITING);
        }
        documents = page.tab().navigation().documents();
    }

    /** To be called before each later action, which may take away what an earlier one brought up. */
    void beforeStep(PageAccess access) {
        watchTop(access, DocumentWatch.Start.LATE);
        PageComparison comparing = comparing();
        if (comparing != null
                && comparing.takesGlances()
                && askEach(access, DocumentWatch::hasNews).containsValue(true)) {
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
            seen.forEach((watch, answer) -> compareCanvases(access, watch, answer.path("unread"), lines, gaps));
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

    private void compareCanvases(
            PageAccess access, DocumentWatch watch, JsonNode canvases, List<String> lines, List<Omission> gaps) {
        JsonNode largest = canvases.valueStream()
                .reduce((one, other) -> area(other) > area(one) ? other : one)
                .orElse(null);
        if (largest == null) {
            return;
        }
        // The box of a canvas in a frame is not one of the page's viewport.
        JsonNode box = watch.framed() ? MissingNode.getInstance() : largest.path("box");
        String place = new PageEffects(access, List.of()).place(largest);
        Optional<Boolean> differs =
                box.isNull() ? Optional.empty() : pictures.flatMap(shots -> shots.differs(access, box));
        if (differs.isEmpty()) {
            gaps.add(Omission.unread("a canvas could not be compared", "see it with browse_screenshot"));
        } else if (differs.get()) {
            lines.add(PageEffects.pictureChanged(place));
        }
    }

    private static double area(JsonNode canvas) {
        return canvas.at("/box/width").asDouble(0) * canvas.at("/box/height").asDouble(0);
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
                Optional<Omission> work = awaitRest(access)
                        .map(what -> new Omission(
                                Omission.Kind.UNOBSERVED,
                                "the page is still working: " + what,
                                "use browse_wait for what should come"));
                return look.at(access, askEach(access, DocumentWatch::end), work);
            });
        } catch (Failure failure) {
            throw failure.reworded(session.mask()::apply);
        }
    }

    /** Waits for the requests, timers and changes that the actions began, and tells what has not ended in time. */
    private Optional<String> awaitRest(PageAccess access) {
        NavigationState loading = page.tab().navigation();
        Deadline limit = access.deadline().within(FOR_REST);
        List<JsonNode> answers;
        boolean again;
        do {
            var _ = page.awaitFetches(limit);
            var _ = loading.until(() -> !loading.navigating() && loading.has(LoadState.DOMCONTENTLOADED), limit);
            long shown = loading.documents();
            watchTop(access, DocumentWatch.Start.LATE);
            PageComparison comparing = comparing();
            boolean pauses = comparing != null && comparing.takesGlances();
            answers = List.copyOf(askEach(access, (watch, brief) -> watch.awaitRest(limit.remaining(), pauses, brief))
                    .values());
            boolean paused = answers.stream().anyMatch(answer -> answer.has("paused"));
            if (paused && comparing != null) {
                comparing.glance(access);
            }
            again = paused
                    || (!limit.expired()
                            && (page.isFetching() || loading.navigating() || loading.documents() != shown));
        } while (again);
        if (loading.navigating()) {
            throw new Failure(
                    Code.TIMEOUT, "the next page has not arrived", "wait for it, then take a browse_snapshot");
        }
        return page.isFetching()
                ? Optional.of("a request is under way")
                : answers.stream()
                        .flatMap(answer -> workIn(answer, access).stream())
                        .findFirst();
    }

    private static Optional<String> workIn(JsonNode answer, PageAccess access) {
        if (answer.hasNonNull("sign")) {
            return Optional.of(PartialContent.tag(answer.at("/sign/tag"), access.mask()) + " shows that it is busy");
        } else if (answer.hasNonNull("timer")) {
            return Optional.of("a timer is due within "
                    + (answer.path("timer").asDouble() > 0
                            ? (long) Math.ceil(answer.path("timer").asDouble() / 1000)
                            : 1)
                    + " s");
        }
        return answer.path("changing").asBoolean(false) ? Optional.of("it keeps changing") : Optional.empty();
    }

    private void watchTop(PageAccess access, DocumentWatch.Start start) {
        var _ = access.unlessLeaving(limit -> {
            FrameDocument top = access.until(limit).document();
            return watches.stream().noneMatch(watch -> watch.document().equals(top))
                    && watches.add(DocumentWatch.begin(top, false, start, limit));
        });
    }

    private interface Question<T> {
        T of(DocumentWatch watch, Deadline deadline);
    }

    /** The answers of the documents that are still there. */
    private <T> Map<DocumentWatch, T> askEach(PageAccess access, Question<T> question) {
        watches.removeIf(watch -> watch.document().gone());
        var answers = new LinkedHashMap<DocumentWatch, T>();
        for (DocumentWatch watch : watches) {
            tolerantly(access, watch.framed(), limit -> question.of(watch, limit))
                    .ifPresent(answer -> answers.put(watch, answer));
        }
        return answers;
    }

    /** A frame that hangs must not take the page with it. The outline tells that it could not be read. */
    private static <T> Optional<T> tolerantly(PageAccess access, boolean framed, Function<Deadline, T> question) {
        try {
            return (framed ? access.within(FOR_FRAME) : access).unlessLeaving(question);
        } catch (Failure failure) {
            access.deadline().check("watching the page");
            if (!framed) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}
