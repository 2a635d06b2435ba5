package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.FileNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.Diagnostic;

/** Gets a document's diagnostics as they are for its present text, or says that there are none to be had. */
public final class DiagnosticsFetcher {
    /** A request that outlasted its wait. It stays under way, so that the next call goes on waiting for it. */
    private record Unanswered(long revision, CompletableFuture<List<Diagnostic>> request) {}

    private final LanguageServerProcess server;
    private final Map<String, Unanswered> unanswered = new ConcurrentHashMap<>();

    DiagnosticsFetcher(LanguageServerProcess server) {
        this.server = server;
    }

    /** Waits for what precedes a check, so that loading a large project does not use up the budget. */
    public void prepare(OpenDocument document, Deadline deadline) {
        server.dialect.loadProject(server, document, deadline);
    }

    /** The diagnostics, and why they are not the whole truth if they are not. It waits as long as the deadline allows. */
    public FileCheck check(OpenDocument document, Deadline deadline) {
        List<Diagnostic> found = await(document, deadline);
        return new FileCheck(found, server.dialect.gap(server, document, found, deadline));
    }

    /** Throws {@link Code#DIAGNOSTICS_UNAVAILABLE} rather than return a list that the server did not give. */
    public List<Diagnostic> of(OpenDocument document, Deadline deadline) {
        return await(document, deadline.within(server.timeouts.diagnostics()));
    }

    public static Failure unavailable(String file, String why) {
        return new Failure(
                Code.DIAGNOSTICS_UNAVAILABLE,
                "diagnostics are unavailable for " + file + ": " + why,
                "the file may still have problems, so ask lsp_diagnostics with a larger timeout_ms, or run the"
                        + " project's own checks");
    }

    boolean pulled() {
        return server.dialect.alwaysPulls() || server.offers(LspFeature.PULL_DIAGNOSTICS);
    }

    /** Whether the server is still at work on a check that outlasted its wait. */
    boolean awaitsAny() {
        return unanswered.values().stream()
                .anyMatch(waiting -> !waiting.request().isDone());
    }

    void forget(OpenDocument document) {
        unanswered.remove(document.uri());
    }

    private List<Diagnostic> await(OpenDocument document, Deadline budget) {
        PublishedDiagnostics publications = server.publications;
        var _ = server.until(() -> pulled() || publications.settled(document.uri()), budget);
        return (pulled() ? pull(document, budget) : publications.current(document.uri()))
                .orElseThrow(() -> unavailable(
                        nameOf(document),
                        server.name() + " gave none within " + budget.limit().toMillis() + " ms"));
    }

    private Optional<List<Diagnostic>> pull(OpenDocument document, Deadline budget) {
        Unanswered earlier = unanswered.remove(document.uri());
        var request = earlier != null && earlier.revision() == document.revision()
                ? earlier.request()
                : server.dialect.pull(server, document);
        while (server.connection.arrives(request, budget) && LspReplies.worthRepeating(request) && !budget.expired()) {
            var _ = server.until(() -> false, budget.within(LanguageServerProcess.PAUSE));
            request = server.dialect.pull(server, document);
        }
        if (!request.isDone()) {
            unanswered.put(document.uri(), new Unanswered(document.revision(), request));
            return Optional.empty();
        }
        try {
            return Optional.of(server.replies().valueOf(request, "diagnostics"));
        } catch (Failure refusal) {
            throw unavailable(nameOf(document), refusal.reason());
        }
    }

    private String nameOf(OpenDocument document) {
        return new FileNames(server.root).of(document.path());
    }
}
