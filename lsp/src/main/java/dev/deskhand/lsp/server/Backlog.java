package dev.deskhand.lsp.server;

import dev.deskhand.lsp.disk.Change;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The changes on disk that one server has not been told of, at most one for each path. */
public final class Backlog {
    private final Map<Path, Change.Kind> kinds = new LinkedHashMap<>();

    public synchronized void add(List<Change> changes) {
        changes.forEach(change -> kinds.merge(change.path(), change.kind(), Backlog::combine));
    }

    synchronized List<Change> take() {
        if (kinds.isEmpty()) {
            return List.of();
        }
        List<Change> changes = kinds.entrySet().stream()
                .map(entry -> new Change(entry.getKey(), entry.getValue()))
                .toList();
        kinds.clear();
        return changes;
    }

    /** A file that came and went is still reported, since the server may have read it meanwhile. */
    private static Change.Kind combine(Change.Kind earlier, Change.Kind later) {
        if (later == Change.Kind.DELETED) {
            return later;
        }
        return earlier == Change.Kind.CREATED ? earlier : Change.Kind.MODIFIED;
    }
}
