package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/** The files that a server has open. The least recently used are closed, so that neither side grows without end. */
public final class OpenDocuments {
    /** How many stay open once no call is using them. */
    public static final int MAX_OPEN = 48;

    private static final class Open {
        private OpenDocument document;
        private int users;
        /** Another file changed since this one was last sent. */
        private boolean outdated;

        Open(OpenDocument document) {
            this.document = document;
        }
    }

    private final LanguageServerProcess server;
    private final SequencedMap<Path, Open> open = new LinkedHashMap<>();

    /** Files that would be open, if they could be read. */
    private final Set<Path> unreadable = BoundedMap.set(MAX_OPEN);

    /** The files whose text is not that on disk, each with the one that is. */
    private final Map<Path, SourceFile> displaced = new LinkedHashMap<>();

    private int versions;
    private long revisions;

    OpenDocuments(LanguageServerProcess server) {
        this.server = server;
    }

    /** Gives the server the file as it is now, and keeps it open until it is {@linkplain #release released}. */
    public synchronized OpenDocument hold(Path path) {
        Open entry = open.get(path);
        if (entry == null) {
            entry = new Open(sendOpen(SourceFile.read(path)));
        } else if ((displaced.containsKey(path)
                        || !update(entry, entry.document.file().reread()))
                && entry.outdated) {
            refresh(entry);
        }
        unreadable.remove(path);
        open.putLast(path, entry);
        entry.users++;
        return entry.document;
    }

    public synchronized void release(Path path) {
        Open entry = open.get(path);
        if (entry != null && entry.users > 0) {
            entry.users--;
        }
        if (open.size() <= MAX_OPEN) {
            return;
        }
        open.values().stream()
                .filter(other -> other.users == 0)
                .limit(open.size() - (long) MAX_OPEN)
                .toList()
                .forEach(other -> close(other.document.path()));
    }

    public synchronized List<Path> paths() {
        return List.copyOf(open.keySet());
    }

    /** The files used lately, with those that are closed because they cannot be read. */
    public synchronized List<Path> recent() {
        return Stream.concat(open.keySet().stream(), unreadable.stream().filter(Files::exists))
                .distinct()
                .sorted()
                .toList();
    }

    public synchronized Optional<OpenDocument> find(Path path) {
        return Optional.ofNullable(open.get(path)).map(entry -> entry.document);
    }

    /** Has the server take these texts for the files' own, until {@link #stopPretending}. */
    synchronized void pretend(Map<Path, SourceFile> texts) {
        texts.forEach((path, text) -> {
            displaced.put(path, hold(path).file());
            replace(path, text);
        });
        outdateAllBut(Set.of());
    }

    synchronized void stopPretending() {
        displaced.forEach(this::replace);
        List<Path> held = List.copyOf(displaced.keySet());
        displaced.clear();
        held.forEach(this::release);
        outdateAllBut(Set.of());
    }

    private void replace(Path path, SourceFile text) {
        Open entry = requireNonNull(open.get(path));
        resend(entry, text, server.dialect.mustReopen(entry.document.text(), text.text(), entry.outdated));
    }

    /** Sends an open file anew if it differs, or closes it if it is gone. */
    synchronized void reload(Path path) {
        Open entry = open.get(path);
        try {
            if (entry != null) {
                var _ = update(entry, entry.document.file().reread());
            }
        } catch (Failure _) {
            unreadable.add(path);
            close(path);
            outdateAllBut(Set.of());
        }
    }

    /** Tells the server of a change to a file that it did not have open. */
    synchronized void introduce(Path path) {
        try {
            if (!open.containsKey(path)) {
                var entry = new Open(sendOpen(SourceFile.read(path)));
                open.put(path, entry);
                server.dialect.saved(server, entry.document);
            }
        } catch (Failure _) {
            unreadable.add(path);
        }
    }

    /** Empties a deleted file in the index of a server that would keep it for ever. */
    synchronized void erase(Path path) {
        if (!open.containsKey(path)) {
            open.put(path, new Open(sendOpen(SourceFile.of(path, new byte[0]))));
            close(path);
        }
    }

    synchronized void outdateAllBut(Set<Path> spared) {
        open.forEach((path, entry) -> entry.outdated |= !spared.contains(path));
    }

    private boolean update(Open entry, SourceFile now) {
        SourceFile before = entry.document.file();
        if (now.equals(before)) {
            return false;
        }
        resend(entry, now, server.dialect.mustReopen(before.text(), now.text(), entry.outdated));
        server.dialect.saved(server, entry.document);
        outdateAllBut(Set.of(now.path()));
        return true;
    }

    /** A server that only publishes is made to do so again, since its last word predates the other file's change. */
    private void refresh(Open entry) {
        OpenDocument old = entry.document;
        if (server.diagnostics().pulled()) {
            entry.document = new OpenDocument(old.file(), old.uri(), old.version(), ++revisions);
            entry.outdated = false;
        } else {
            resend(entry, old.file(), server.dialect.mustReopen(old.text(), old.text(), true));
        }
    }

    private void resend(Open entry, SourceFile file, boolean reopen) {
        OpenDocument document = next(file);
        server.connection.tell(remote -> {
            TextDocumentService service = remote.getTextDocumentService();
            if (reopen) {
                service.didClose(new DidCloseTextDocumentParams(document.id()));
                service.didOpen(opening(document));
            } else {
                var id = new VersionedTextDocumentIdentifier(document.uri(), document.version());
                var whole = new TextDocumentContentChangeEvent(file.text().content());
                service.didChange(new DidChangeTextDocumentParams(id, List.of(whole)));
            }
        });
        entry.document = document;
        entry.outdated = false;
    }

    private OpenDocument sendOpen(SourceFile file) {
        OpenDocument document = next(file);
        server.connection.tell(remote -> remote.getTextDocumentService().didOpen(opening(document)));
        return document;
    }

    private DidOpenTextDocumentParams opening(OpenDocument document) {
        return new DidOpenTextDocumentParams(new TextDocumentItem(
                document.uri(),
                server.spec().languageOf(document.path()),
                document.version(),
                document.text().content()));
    }

    /** Versions rise across closing and opening, so a late publication is never taken for a new one. */
    private OpenDocument next(SourceFile file) {
        var document = new OpenDocument(file, FileUri.of(file.path()), ++versions, ++revisions);
        server.publications.sent(document.uri(), document.version());
        return document;
    }

    private void close(Path path) {
        OpenDocument document = requireNonNull(open.remove(path)).document;
        server.publications.closed(document.uri());
        server.diagnostics().forget(document);
        server.connection.tell(
                remote -> remote.getTextDocumentService().didClose(new DidCloseTextDocumentParams(document.id())));
    }
}
