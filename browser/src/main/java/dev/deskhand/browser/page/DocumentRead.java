package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One document's part in a read of a page.
 *
 * @param frame the element that shows it; null for the top document
 * @param roots the ids of the elements to read; null for all of it
 * @param unreadable gathers the frames that the whole read could not look into
 */
record DocumentRead(
        PageAccess access,
        FrameDocument document,
        @Nullable PageElement frame,
        @Nullable List<Integer> roots,
        Set<PageElement> unreadable) {
    private static final int DEEPEST_FRAME = 10;

    /** One frame that hangs must not take the whole page with it. */
    private static final Duration PER_FRAME = Duration.ofSeconds(4);

    static DocumentRead ofTop(PageAccess access, Set<PageElement> unreadable) {
        return new DocumentRead(access, access.document(), null, null, unreadable);
    }

    JsonNode ask(String request, Object how) {
        return document.ask(access.deadline(), request, roots, how);
    }

    PageElement element(JsonNode id) {
        return new PageElement(document, id.asInt(), frame);
    }

    /** Reads all of the document in one of its frames; empty if that has none, does not answer, or is out of bounds. */
    <T> Optional<T> inside(PageElement child, Function<DocumentRead, T> reader) {
        PageAccess brief = access.within(PER_FRAME);
        try {
            if (child.depth() < DEEPEST_FRAME) {
                FrameDocument inner =
                        document.inside(child.id(), brief.deadline()).orElse(null);
                if (inner != null
                        && brief.mayShow(inner.ask(brief.deadline(), "url").asString(""))) {
                    return Optional.of(reader.apply(new DocumentRead(brief, inner, child, null, unreadable)));
                }
            }
        } catch (Failure _) {
            access.deadline().check("reading a frame");
        }
        unreadable.add(child);
        return Optional.empty();
    }
}
