package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows the cursors of a listing. */
final class CursorRows extends Spliterators.AbstractSpliterator<JsonNode> {
    private final Function<ObjectNode, JsonNode> fetch;
    private final Set<String> cursors = new HashSet<>();
    private @Nullable ObjectNode request;
    private Iterator<JsonNode> rows = Collections.emptyIterator();

    private CursorRows(ObjectNode first, Function<ObjectNode, JsonNode> fetch) {
        super(Long.MAX_VALUE, Spliterator.ORDERED);
        this.fetch = fetch;
        request = first;
    }

    static Stream<JsonNode> rows(ObjectNode first, Function<ObjectNode, JsonNode> fetch) {
        return StreamSupport.stream(new CursorRows(first, fetch), false);
    }

    @Override
    public boolean tryAdvance(Consumer<? super JsonNode> action) {
        while (!rows.hasNext() && request != null) {
            JsonNode page = fetch.apply(request);
            String cursor = page.path("nextCursor").stringValue("");
            if (!page.path("data").isArray() || (!cursor.isEmpty() && !cursors.add(cursor))) {
                throw new Failure(
                        Code.PROTOCOL_ERROR, "Codex sent a page with no rows or a repeated cursor", "update Codex");
            }
            rows = page.path("data").iterator();
            request = cursor.isEmpty() ? null : request.deepCopy().put("cursor", cursor);
        }
        if (!rows.hasNext()) {
            return false;
        }
        action.accept(rows.next());
        return true;
    }
}
