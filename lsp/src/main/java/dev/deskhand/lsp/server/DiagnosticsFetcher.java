package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Gets a document's diagnostics as they are for its present text, or says that there are none to be had. */
public final class DiagnosticsFetcher {
    /** A wait that ran out. A request stays under way, so that its late answer serves the next call. */
    private record Missed(
            long revision, Deadline coolDown, @Nullable CompletableFuture<List<Diagnostic>> request) {}

    private final LanguageServerProcess server;
    private final Map<String, Missed> missed = new ConcurrentHashMap<>();

    DiagnosticsFetcher(LanguageServerProcess server) {
        this.server = server;
    }

    /** Waits for what precedes a check, so that loading a large project does not use up the budget. */
    public void prepare(OpenDocument document, Deadline deadline) {
        if (!missed.containsKey(document.uri())) {
            server.dialect.loadProject(server, document, deadline);
        }
    }

    /** Throws {@link Code#DIAGNOSTICS_UNAVAILABLE} rather than return a list that the server did not give. */
    public List<Diagnostic> of(OpenDocument document, Deadline deadline) {
        LspTimeouts timeouts = server.timeouts;
        Missed earlier = missed.get(document.uri());
        boolean cooling = earlier != null
                && earlier.revision() == document.revision()
                && !earlier.coolDown().expired();
        Deadline budget = deadline.within(cooling ? Duration.ZERO : timeouts.diagnostics());
        PublishedDiagnostics publications = server.publications;
        var _ = server.until(() -> pulled() || publications.settled(document.uri()), budget);

        var request = earlier != null && cooling ? earlier.request() : null;
        Optional<List<Diagnostic>> found = publications.current(document.uri());
        if (pulled()) {
            request = request != null ? request : server.dialect.pull(server, document);
            while (server.connection.arrives(request, budget) && LspReplies.worthRepeating(request)) {
                var _ = server.until(() -> false, budget.within(LanguageServerProcess.PAUSE));
                request = server.dialect.pull(server, document);
            }
            found = request.isDone() ? Optional.of(valueOf(request, document)) : Optional.empty();
        }
        if (found.isPresent()) {
            missed.remove(document.uri());
            return found.get();
        }
        Deadline coolDown = earlier != null && cooling ? earlier.coolDown() : Deadline.after(timeouts.coolDown());
        missed.put(document.uri(), new Missed(document.revision(), coolDown, request));
        throw unavailable(
                document.path(),
                server.name() + " gave none within " + timeouts.diagnostics().toMillis() + " ms"
                        + (cooling ? " of an earlier call, nor since" : ""));
    }

    public static Failure unavailable(Path file, String why) {
        return new Failure(
                Code.DIAGNOSTICS_UNAVAILABLE,
                "diagnostics are unavailable for " + file + ": " + why,
                "the file may still have problems, so ask again later or run the project's own checks");
    }

    boolean pulled() {
        return server.dialect.alwaysPulls() || server.offers(LspFeature.PULL_DIAGNOSTICS);
    }

    void forget(OpenDocument document) {
        missed.remove(document.uri());
    }

    private List<Diagnostic> valueOf(CompletableFuture<List<Diagnostic>> request, OpenDocument document) {
        try {
            return server.replies().valueOf(request, "diagnostics");
        } catch (Failure refusal) {
            missed.remove(document.uri());
            throw unavailable(document.path(), refusal.reason());
        }
    }
}
