package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.FileNames;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Has a server check many files, some of them with a text that is not on disk. Closing it takes those texts back. No
 * other call may use the server meanwhile.
 */
public final class TextTrial implements AutoCloseable {
    /** The files that a server which parses each by itself is given at a time. */
    private static final int FEW = 16;

    private static final int MANY = 500;

    private final LanguageServerProcess server;
    private final Map<Path, SourceFile> unsaved;
    private final @Nullable BulkOpening bulk;

    public TextTrial(LanguageServerProcess server, Map<Path, SourceFile> unsaved) {
        this.server = server;
        this.unsaved = unsaved;
        bulk = server.dialect.bulkOpening(server).orElse(null);
        var viaProtocol = new LinkedHashMap<>(unsaved);
        if (bulk != null) {
            viaProtocol.keySet().retainAll(Set.copyOf(server.documents().paths()));
            bulk.open(unsaved.values().stream()
                    .filter(file -> !viaProtocol.containsKey(file.path()))
                    .toList());
        }
        server.documents().pretend(viaProtocol);
    }

    /** Whether the server's diagnostics for an edit of these files can be had without writing them. */
    public static boolean suits(LanguageServerProcess server, Collection<Path> edited) {
        return server.dialect.checksUnsaved(edited);
    }

    /** How many files are worth passing to {@link #check} at once. */
    public int batchSize() {
        return bulk == null ? FEW : MANY;
    }

    /**
     * Each file's diagnostics. One that the server does not check in full goes to {@code unchecked}, with the cause.
     * Throws if the server gives no verdict in time.
     */
    public Map<Path, List<Diagnostic>> check(List<Path> files, Map<Path, String> unchecked, Deadline deadline) {
        var held = new ArrayList<Path>();
        try {
            List<OpenDocument> documents = open(files, held, unchecked);
            Optional<String> busy = server.awaitReady(ServerReadiness.CHECKED, deadline);
            if (busy.isPresent()) {
                throw DiagnosticsFetcher.unavailable("the edit", server.name() + " is busy: " + busy.get());
            }
            var requests = new LinkedHashMap<OpenDocument, CompletableFuture<List<Diagnostic>>>();
            if (server.diagnostics().pulled()) {
                documents.forEach(document -> requests.put(document, server.dialect.pullProblems(server, document)));
            }
            var found = new LinkedHashMap<Path, List<Diagnostic>>();
            for (OpenDocument document : documents) {
                CompletableFuture<List<Diagnostic>> request = requests.get(document);
                await(document, request, deadline);
                Optional<String> refusal = refusal(request);
                if (refusal.isPresent()) {
                    unchecked.put(document.path(), refusal.get());
                    continue;
                }
                List<Diagnostic> reported = request != null && !request.isCompletedExceptionally()
                        ? request.join()
                        : server.diagnostics().of(document, deadline);
                if (bulk == null || !bulk.checksInFull(document)) {
                    server.dialect
                            .gap(server, document, reported, deadline)
                            .filter(gap -> gap.extent() != CheckGap.Extent.DEFAULT_OPTIONS)
                            .ifPresent(gap -> unchecked.put(document.path(), gap.why()));
                }
                found.put(document.path(), reported);
            }
            return found;
        } finally {
            held.forEach(server.documents()::release);
        }
    }

    @Override
    public void close() {
        server.documents().stopPretending();
        if (bulk != null) {
            bulk.closeAll();
        }
    }

    private List<OpenDocument> open(List<Path> files, List<Path> held, Map<Path, String> unchecked) {
        var documents = new ArrayList<OpenDocument>();
        var inBulk = new ArrayList<SourceFile>();
        for (Path file : files) {
            try {
                if (bulk == null || server.documents().find(file).isPresent()) {
                    documents.add(server.documents().hold(file));
                    held.add(file);
                } else {
                    SourceFile source = unsaved.containsKey(file) ? unsaved.get(file) : SourceFile.read(file);
                    inBulk.add(source);
                    documents.add(new OpenDocument(source, FileUri.of(file), BulkOpening.VERSION, 0));
                }
            } catch (Failure unreadable) {
                unchecked.put(file, unreadable.reason());
            }
        }
        if (bulk != null) {
            bulk.open(inBulk);
        }
        return documents;
    }

    private void await(
            OpenDocument document, @Nullable CompletableFuture<List<Diagnostic>> request, Deadline deadline) {
        boolean answered = request != null
                ? server.connection.arrives(request, deadline)
                : server.until(
                        () -> server.publications.settled(document.uri()), deadline.within(server.timeouts.request()));
        if (!answered) {
            throw DiagnosticsFetcher.unavailable(
                    new FileNames(server.root).of(document.path()), server.name() + " gave none in time");
        }
    }

    /** A server declines a file whose project it cannot load, and does so with or without the edit. */
    private Optional<String> refusal(@Nullable CompletableFuture<List<Diagnostic>> request) {
        try {
            if (request != null && !LspReplies.worthRepeating(request)) {
                var _ = server.replies().valueOf(request, "diagnostics");
            }
            return Optional.empty();
        } catch (Failure failure) {
            if (failure.code() != Code.SERVER_REFUSED) {
                throw failure;
            }
            return Optional.of(failure.reason().replaceAll(" (for file )?file:\\S+", ""));
        }
    }
}
