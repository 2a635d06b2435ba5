package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.session.PageElement;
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
    JsonNode ask(String request, Object how) {
        return document.ask(access.deadline(), request, roots, how);
    }

    PageElement element(JsonNode id) {
        return new PageElement(document, id.asInt(), frame);
    }

    /** Reads all of the document in one of its frames. */
    <T> Optional<T> inside(PageElement child, Function<DocumentRead, T> reader) {
        Optional<T> read = new TargetFinder(access)
                .inside(child, (brief, shown) -> reader.apply(new DocumentRead(brief, shown, child, null, unreadable)));
        if (read.isEmpty()) {
            unreadable.add(child);
        }
        return read;
    }
}
