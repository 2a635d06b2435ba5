package dev.deskhand.browser.page;

import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns targets into elements, in every frame. */
public record TargetFinder(PageAccess access) {
    /** The least rank that {@code find.js} gives a visible match. */
    private static final int VISIBLE = 8;

    /** The rank of a match that begins or ends inside a word, as "Subscribe" does in "Unsubscribe". */
    private static final int INSIDE_WORD = -1;

    /** What a search is for. */
    private enum Purpose {
        /** The element to act on, by any name that a snapshot prints. */
        ACTING,
        /** The outermost elements to read. */
        READING,
        /** Whether the page shows something. */
        WAITING
    }

    /** What was read or found, in the documents' order, and how many frames could not be looked into. */
    public record Parts<T>(List<T> read, int unreadable) {
        public List<Omission> omissions() {
            return unreadable == 0 ? List.of() : List.of(Omission.unread(remark(), ""));
        }

        /** For a failure to find something, which may lie in such a frame. */
        public Failure qualify(Failure failure) {
            return unreadable == 0 ? failure : failure.noting(remark());
        }

        private String remark() {
            return Texts.count(unreadable, "frame") + " could not be read";
        }
    }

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
                    ? Stream.of(DocumentRead.ofTop(access, unreadable))
                    : byDocument(scope).stream().map(roots -> rootedAt(roots, unreadable));
            return new Parts<>(documents.map(reader).toList(), unreadable.size());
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
                : someMatches(target, Purpose.READING).stream()
                        .map(Match::element)
                        .toList();
        return found.stream()
                .collect(Collectors.groupingBy(PageElement::document, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Whether the target would lead to this element and no other. */
    public boolean namesOnly(PageTarget target, PageElement element) {
        try {
            return (target.isRef() ? one(target) : bestMatch(target).element).equals(element);
        } catch (Failure _) {
            return false;
        }
    }

    /** The target's elements that are visible now; empty if a navigation keeps that from being told. */
    public Optional<Parts<PageElement>> visible(PageTarget target) {
        try {
            if (target.isRef()) {
                var shown = byRef(target)
                        .filter(element -> access.ask(element, "isShown").asBoolean(false));
                return Optional.of(new Parts<>(shown.stream().toList(), 0));
            }
            Parts<Match> all = search(target, Purpose.WAITING);
            var shown = all.read.stream().filter(match -> match.rank >= VISIBLE).map(Match::element);
            return Optional.of(new Parts<>(shown.toList(), all.unreadable));
        } catch (Failure failure) {
            if (failure.code() != Code.EXECUTION_CONTEXT_DESTROYED) {
                throw failure;
            }
            // The element of a ref goes with its document.
            return target.isRef() ? Optional.of(new Parts<>(List.of(), 0)) : Optional.empty();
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
        Match only = bestMatch(target);
        if (only.what.path("longer").asBoolean(false)) {
            access.session().note(() -> target + " was taken to mean " + access.describe(only.what) + ".");
        }
        return only.element;
    }

    private Match bestMatch(PageTarget target) {
        List<Match> all = someMatches(target, Purpose.ACTING);
        int best = all.stream().mapToInt(Match::rank).max().orElseThrow();
        List<Match> found = all.stream().filter(match -> match.rank == best).toList();
        if (best == INSIDE_WORD) {
            throw new Failure(
                    Code.ELEMENT_NOT_FOUND,
                    "nothing matches " + target + ", which is only part of a word or number in " + listed(found),
                    "see the page with browse_snapshot, or use that ref if you mean it");
        } else if (found.size() > 1) {
            String reason = target + " matches " + found.size() + " elements: " + listed(found);
            throw new Failure(Code.AMBIGUOUS_TARGET, reason, "use the ref of one").with("matches", found.size());
        }
        return found.getFirst();
    }

    private String listed(List<Match> found) {
        String some = found.stream()
                .limit(5)
                .map(match -> access.describe(match.what) + " [ref="
                        + access.page().refs().of(match.element) + "]")
                .collect(Collectors.joining(", "));
        return some + (found.size() > 5 ? ", …" : "");
    }

    private List<Match> someMatches(PageTarget target, Purpose purpose) {
        Parts<Match> found = search(target, purpose);
        if (found.read.isEmpty()) {
            throw found.qualify(notFound(target));
        }
        return found.read;
    }

    private Parts<Match> search(PageTarget target, Purpose purpose) {
        var unreadable = new HashSet<PageElement>();
        return new Parts<>(matches(target, purpose, DocumentRead.ofTop(access, unreadable)), unreadable.size());
    }

    private static List<Match> matches(PageTarget target, Purpose purpose, DocumentRead part) {
        Deadline deadline = part.access().deadline();
        JsonNode found = part.document()
                .ask(
                        deadline,
                        "find",
                        target.kind(),
                        target.value(),
                        target.text(),
                        purpose == Purpose.READING,
                        purpose == Purpose.ACTING);
        if (found.has("invalid")) {
            throw PageTarget.malformed(target.value(), "is not a CSS selector", "correct it, or use a ref");
        }
        var matches = new ArrayList<Match>();
        for (JsonNode match : found.path("matches")) {
            matches.add(
                    new Match(part.element(match.path("id")), match.path("rank").asInt(), match.path("what")));
        }
        for (JsonNode id : found.path("frames")) {
            part.inside(part.element(id), inner -> matches(target, purpose, inner))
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
