package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The watches of one page's documents, by which it is known when the page has done what some actions set off. */
final class PageWatch {
    private static final Duration FOR_REST = Duration.ofSeconds(2);
    private static final Duration FOR_FRAME = Duration.ofSeconds(4);

    private final List<DocumentWatch> watches = new ArrayList<>();

    void watchForComparing(PageAccess access, List<FrameDocument> documents) {
        FrameDocument top = access.document();
        for (FrameDocument document : documents) {
            boolean framed = !document.equals(top);
            Function<Deadline, DocumentWatch> begin =
                    limit -> DocumentWatch.begin(document, framed, DocumentWatch.Start.COMPARING, limit);
            tolerantly(access, framed, begin).ifPresent(watches::add);
        }
    }

    boolean needsScreenshot() {
        return watches.stream().anyMatch(DocumentWatch::needsScreenshot);
    }

    boolean hasNews(PageAccess access) {
        return askEach(access, DocumentWatch::hasNews).containsValue(true);
    }

    /** Gives what each watch saw. */
    Map<DocumentWatch, JsonNode> end(PageAccess access) {
        return askEach(access, DocumentWatch::end);
    }

    /** Waits for the requests, timers and changes that the actions began, and tells what has not ended in time. */
    Optional<String> awaitRest(PageAccess access, Supplier<@Nullable PageComparison> comparison) {
        OpenPage page = access.page();
        NavigationState loading = page.tab().navigation();
        Deadline limit = access.deadline().within(FOR_REST);
        List<JsonNode> answers;
        boolean again;
        do {
            var _ = page.awaitFetches(limit);
            var _ = loading.until(() -> !loading.navigating() && loading.has(LoadState.DOMCONTENTLOADED), limit);
            long shown = loading.documents();
            watchTop(access, DocumentWatch.Start.LATE);
            PageComparison comparing = comparison.get();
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
            long seconds =
                    Math.max(1, Math.ceilDiv(Math.round(answer.path("timer").asDouble()), 1000));
            return Optional.of("a timer is due within " + seconds + " s");
        }
        return answer.path("changing").asBoolean(false) ? Optional.of("it keeps changing") : Optional.empty();
    }

    void watchTop(PageAccess access, DocumentWatch.Start start) {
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
