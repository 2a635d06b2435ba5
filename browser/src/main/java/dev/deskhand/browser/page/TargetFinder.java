package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns targets into elements, in every frame. */
public record TargetFinder(PageAccess access) {
    private static final int DEEPEST_FRAME = 10;
    private static final int VISIBLE = 2;

    /** One frame that hangs must not take the whole page with it. */
    private static final Duration PER_FRAME = Duration.ofSeconds(4);

    /** What was read of each document, in their order. */
    record Parts<T>(List<T> read, List<Omission> omissions) {}

    private record Match(PageElement element, int rank, JsonNode what) {}

    /** Finds the one element and readies it for an action, starting over while the page is not ready. */
    public <T> T use(PageTarget target, Function<PageElement, T> readying) {
        return access.retrying(() -> checkingRef(target, () -> readying.apply(one(target))));
    }

    /** Reads the whole top document, or else the outermost matches of the scope in each document that has some. */
    <T> Parts<T> readEach(@Nullable PageTarget scope, Function<DocumentRead, T> reader) {
        Supplier<Parts<T>> attempt = () -> {
            var unreadable = new HashSet<PageElement>();
            Stream<DocumentRead> documents = scope == null
                    ? Stream.of(new DocumentRead(access, access.document(), null, null, unreadable))
                    : byDocument(scope).stream().map(roots -> rootedAt(roots, unreadable));
            List<T> read = documents.map(reader).toList();
            String frames = unreadable.size() + (unreadable.size() == 1 ? " frame" : " frames") + " could not be read";
            return new Parts<>(read, unreadable.isEmpty() ? List.of() : List.of(Omission.unread(frames, "")));
        };
        return access.retrying(scope == null ? attempt : () -> checkingRef(scope, attempt));
    }

    private DocumentRead rootedAt(List<PageElement> roots, Set<PageElement> unreadable) {
        List<Integer> ids = roots.stream().map(PageElement::id).toList();
        return new DocumentRead(
                access, roots.getFirst().document(), roots.getFirst().frame(), ids, unreadable);
    }

    private Collection<List<PageElement>> byDocument(PageTarget target) {
        List<PageElement> found = target.isRef()
                ? List.of(one(target))
                : matches(target, true).stream().map(Match::element).toList();
        if (found.isEmpty()) {
            throw notFound(target);
        }
        return found.stream()
                .collect(Collectors.groupingBy(PageElement::document, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Whether the target would lead to this element and no other. */
    public boolean namesOnly(PageTarget target, PageElement element) {
        try {
            return one(target).equals(element);
        } catch (Failure _) {
            return false;
        }
    }

    public boolean shows(PageTarget target) {
        if (target.isRef()) {
            return byRef(target)
                    .filter(element -> access.ask(element, "isShown").asBoolean(false))
                    .isPresent();
        }
        return matches(target, false).stream().anyMatch(match -> match.rank >= VISIBLE);
    }

    /** Reads the document inside a frame element; empty if it has none, does not answer, or is out of bounds. */
    <T> Optional<T> inside(PageElement frame, BiFunction<PageAccess, FrameDocument, T> reading) {
        PageAccess brief = access.within(PER_FRAME);
        try {
            return Optional.of(frame)
                    .filter(_ -> Stream.iterate(frame, Objects::nonNull, PageElement::frame)
                                    .count()
                            <= DEEPEST_FRAME)
                    .flatMap(_ -> frame.document().inside(frame.id(), brief.deadline()))
                    .filter(inner -> access.session()
                            .policy()
                            .refusal(inner.ask(brief.deadline(), "url").asString(""))
                            .isEmpty())
                    .map(inner -> reading.apply(brief, inner));
        } catch (Failure _) {
            access.deadline().check("reading a frame");
            return Optional.empty();
        }
    }

    private static <T> T checkingRef(PageTarget target, Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw target.isRef() && failure.code() == Code.EXECUTION_CONTEXT_DESTROYED ? stale(target) : failure;
        }
    }

    private Optional<PageElement> byRef(PageTarget target) {
        return access.page().refs().element(target.value()).filter(element -> !element.gone());
    }

    private PageElement one(PageTarget target) {
        if (target.isRef()) {
            access.session().policy().check(access.page().url());
            return byRef(target).orElseThrow(() -> stale(target));
        }
        List<Match> all = matches(target, false);
        int best = all.stream().mapToInt(Match::rank).max().orElseThrow(() -> notFound(target));
        List<Match> found = all.stream().filter(match -> match.rank == best).toList();
        if (found.size() > 1) {
            String some = found.stream()
                    .limit(5)
                    .map(match -> access.describe(match.what) + " [ref="
                            + access.page().refs().of(match.element) + "]")
                    .collect(Collectors.joining(", "));
            throw new Failure(
                            Code.AMBIGUOUS_TARGET,
                            target + " matches " + found.size() + " elements: " + some
                                    + (found.size() > 5 ? ", …" : ""),
                            "use the ref of one")
                    .with("matches", found.size());
        }
        return found.getFirst().element;
    }

    private List<Match> matches(PageTarget target, boolean outerOnly) {
        return matches(target, outerOnly, access.document(), null);
    }

    private List<Match> matches(
            PageTarget target, boolean outerOnly, FrameDocument document, @Nullable PageElement frame) {
        JsonNode found =
                document.ask(access.deadline(), "find", target.kind(), target.value(), target.text(), outerOnly);
        if (found.has("invalid")) {
            throw PageTarget.malformed(target.value(), "is not a CSS selector", "correct it, or use a ref");
        }
        var matches = new ArrayList<Match>();
        for (JsonNode match : found.path("matches")) {
            matches.add(new Match(
                    new PageElement(document, match.path("id").asInt(), frame),
                    match.path("rank").asInt(),
                    match.path("what")));
        }
        for (JsonNode id : found.path("frames")) {
            var child = new PageElement(document, id.asInt(), frame);
            inside(child, (brief, inner) -> new TargetFinder(brief).matches(target, outerOnly, inner, child))
                    .ifPresent(matches::addAll);
        }
        return matches;
    }

    private static Failure notFound(PageTarget target) {
        boolean likeCss =
                target.written().equals(target.text()) && target.text().matches("[#.\\[].*|\\w+[#\\[].*");
        return new Failure(
                Code.ELEMENT_NOT_FOUND,
                "nothing matches " + target,
                likeCss
                        ? "write css= before a selector"
                        : "see the page with browse_snapshot, or give timeout_ms to wait longer");
    }

    private static Failure stale(PageTarget target) {
        return new Failure(
                Code.STALE_REF, target + " names no element of this page now", "take a fresh browse_snapshot");
    }
}
