package dev.deskhand.lsp.server;

import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.source.FileUri;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;

/** Tells a server what changed on disk, in a way that it has taken in before it answers the next request. */
public final class FileChangeNotifier {
    /** The most changed files that are opened for a server. After more, as from a checkout, it starts afresh. */
    private static final int MAX_INTRODUCED = 24;

    /** What the server has not been told of, at most one change for each path. */
    private final Map<Path, FileChangeType> backlog = new LinkedHashMap<>();

    private boolean needsRestart;

    /** It does not wait for a delivery that is under way. */
    public void add(Map<Path, FileChangeType> changes) {
        synchronized (backlog) {
            changes.forEach((path, kind) -> backlog.merge(path, kind, WorkspaceFiles::combine));
        }
    }

    synchronized void requireRestart() {
        needsRestart = true;
    }

    /** False if only a new process can catch up. */
    synchronized boolean deliver(LanguageServerProcess server, Predicate<Path> followed) {
        OpenDocuments documents = server.documents();
        List<Path> open = documents.paths();
        var all = new LinkedHashMap<Path, FileChangeType>();
        synchronized (backlog) {
            all.putAll(backlog);
            backlog.clear();
        }
        boolean newCharsets = all.keySet().stream().anyMatch(path -> path.endsWith(".editorconfig"));
        for (Path path : open) {
            if (newCharsets || !followed.test(path)) {
                documents.reload(path);
            }
        }
        if (!needsRestart && !all.isEmpty()) {
            needsRestart = !deliver(server, all, open);
        }
        return !needsRestart;
    }

    private static boolean deliver(LanguageServerProcess server, Map<Path, FileChangeType> changes, List<Path> open) {
        OpenDocuments documents = server.documents();
        if (changes.keySet().stream().anyMatch(server.dialect::readsOnlyAtStart)) {
            return false;
        }
        changes.keySet()
                .removeIf(path ->
                        !server.isSource(path) && !server.dialect.reads(path) && !server.registrations.watches(path));
        if (changes.isEmpty()) {
            return true;
        }
        List<Path> sources = changes.keySet().stream().filter(server::isSource).toList();
        List<Path> unseen = sources.stream()
                .filter(path -> !open.contains(path) && changes.get(path) != FileChangeType.Deleted)
                .filter(_ -> !server.dialect.handlesFileEvents())
                .toList();
        if (unseen.size() > MAX_INTRODUCED) {
            return false;
        }
        if (!open.containsAll(changes.keySet())) {
            documents.outdateAllBut(Set.of());
            server.dependencies.outdate(changes.keySet());
        }
        changes.keySet().forEach(documents::reload);
        var events = new DidChangeWatchedFilesParams();
        changes.forEach((path, kind) -> events.getChanges().add(new FileEvent(FileUri.of(path), kind)));
        server.connection.tell(remote -> remote.getWorkspaceService().didChangeWatchedFiles(events));
        if (!server.registrations.watchesFiles()) {
            sources.stream()
                    .filter(path -> changes.get(path) == FileChangeType.Deleted)
                    .forEach(documents::erase);
        }
        unseen.forEach(documents::introduce);
        return true;
    }
}
