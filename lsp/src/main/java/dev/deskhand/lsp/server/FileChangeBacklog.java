package dev.deskhand.lsp.server;

import dev.deskhand.lsp.disk.WorkspaceFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.lsp4j.FileChangeType;

/** The changes on disk that one server has not been told of, at most one for each path. */
public final class FileChangeBacklog {
    private final Map<Path, FileChangeType> kinds = new LinkedHashMap<>();

    public synchronized void add(Map<Path, FileChangeType> changes) {
        changes.forEach((path, kind) -> kinds.merge(path, kind, WorkspaceFiles::combine));
    }

    synchronized Map<Path, FileChangeType> take() {
        var changes = new LinkedHashMap<>(kinds);
        kinds.clear();
        return changes;
    }
}
