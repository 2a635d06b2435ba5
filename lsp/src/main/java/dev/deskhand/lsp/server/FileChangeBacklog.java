package dev.deskhand.lsp.server;

import dev.deskhand.lsp.disk.FileChange;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The changes on disk that one server has not been told of, at most one for each path. */
public final class FileChangeBacklog {
    private final Map<Path, FileChange.Kind> kinds = new LinkedHashMap<>();

    public synchronized void add(List<FileChange> changes) {
        changes.forEach(change -> kinds.merge(change.path(), change.kind(), FileChangeBacklog::combine));
    }

    synchronized List<FileChange> take() {
        if (kinds.isEmpty()) {
            return List.of();
        }
        List<FileChange> changes = kinds.entrySet().stream()
                .map(entry -> new FileChange(entry.getKey(), entry.getValue()))
                .toList();
        kinds.clear();
        return changes;
    }

    /** A file that came and went is still reported, since the server may have read it meanwhile. */
    private static FileChange.Kind combine(FileChange.Kind earlier, FileChange.Kind later) {
        if (later == FileChange.Kind.DELETED) {
            return later;
        }
        return earlier == FileChange.Kind.CREATED ? earlier : FileChange.Kind.MODIFIED;
    }
}
