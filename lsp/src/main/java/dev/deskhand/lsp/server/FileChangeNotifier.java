package dev.deskhand.lsp.server;

import dev.deskhand.lsp.disk.FileChange;
import dev.deskhand.lsp.source.FileUri;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;

/** Tells a server what changed on disk, in a way that it has taken in before it answers the next request. */
final class FileChangeNotifier {
    /** The most changed files that are opened for a server. After more, as from a checkout, it starts afresh. */
    private static final int MAX_INTRODUCED = 24;

    private final LanguageServerProcess server;
    private final FileChangeBacklog backlog;
    private boolean needsRestart;

    FileChangeNotifier(LanguageServerProcess server, FileChangeBacklog backlog) {
        this.server = server;
        this.backlog = backlog;
    }

    /** False if only a new process can catch up. */
    synchronized boolean deliver(Predicate<Path> followed) {
        OpenDocuments documents = server.documents();
        List<Path> open = documents.paths();
        List<FileChange> all = backlog.take();
        boolean newCharsets = all.stream().anyMatch(change -> change.path().endsWith(".editorconfig"));
        for (Path path : open) {
            if (newCharsets || !followed.test(path)) {
                documents.reload(path);
            }
        }
        if (!needsRestart && !all.isEmpty()) {
            needsRestart = !deliver(all, open);
        }
        return !needsRestart;
    }

    private boolean deliver(List<FileChange> all, List<Path> open) {
        OpenDocuments documents = server.documents();
        CapabilityRegistrations registrations = server.registrations;
        List<FileChange> changes = all.stream()
                .filter(change -> server.isSource(change.path())
                        || server.dialect.reads(change.path())
                        || server.dialect.readsOnlyAtStart(change.path())
                        || registrations.watches(change.path()))
                .toList();
        if (changes.isEmpty()) {
            return true;
        }
        List<Path> unseen = changes.stream()
                .filter(change -> server.isSource(change.path()) && !open.contains(change.path()))
                .filter(change -> change.kind() != FileChange.Kind.DELETED && !server.dialect.handlesFileEvents())
                .map(FileChange::path)
                .toList();
        if (unseen.size() > MAX_INTRODUCED
                || changes.stream().anyMatch(change -> server.dialect.readsOnlyAtStart(change.path()))) {
            return false;
        }
        if (changes.stream().anyMatch(change -> !open.contains(change.path()))) {
            documents.outdateAllBut(Set.of());
        }
        changes.forEach(change -> documents.reload(change.path()));
        announce(changes);
        if (!registrations.watchesFiles()) {
            changes.stream()
                    .filter(change -> change.kind() == FileChange.Kind.DELETED && server.isSource(change.path()))
                    .forEach(change -> documents.erase(change.path()));
        }
        unseen.forEach(documents::introduce);
        return true;
    }

    private void announce(List<FileChange> changes) {
        List<FileEvent> events = changes.stream()
                .map(change -> new FileEvent(
                        FileUri.of(change.path()),
                        switch (change.kind()) {
                            case CREATED -> FileChangeType.Created;
                            case MODIFIED -> FileChangeType.Changed;
                            case DELETED -> FileChangeType.Deleted;
                        }))
                .toList();
        server.connection.tell(
                remote -> remote.getWorkspaceService().didChangeWatchedFiles(new DidChangeWatchedFilesParams(events)));
    }
}
