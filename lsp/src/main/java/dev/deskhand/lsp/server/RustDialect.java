package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.LineRule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import tools.jackson.databind.JsonNode;

/**
 * rust-analyzer. It answers with nothing until it calls itself quiescent. Its own diagnostics are pulled; the
 * compiler's, such as the borrow checker's, are published after a {@code cargo check} that a save sets off.
 */
final class RustDialect implements LspDialect {
    private static final String LOADING = "loading the Cargo workspace";
    private static final String CHECK = "cargo check";
    private static final Duration CHECK_BEGINS = Duration.ofSeconds(3);
    private static final Duration CHECK_RESTARTS = Duration.ofSeconds(1);

    private final AtomicInteger askedSinceLastCheck = new AtomicInteger();

    @Override
    public void started(ServerActivity activity) {
        activity.begin(LOADING, LOADING, ServerReadiness.LOADED);
    }

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {
        if (token.contains("flycheck")) {
            activity.begin(token, CHECK, ServerReadiness.CHECKED);
            // After several saves this may be the first one's check, which the server will cancel and begin again.
            if (askedSinceLastCheck.getAndSet(0) > 1) {
                activity.expect(CHECK, CHECK, ServerReadiness.CHECKED, CHECK_RESTARTS);
            } else {
                activity.end(CHECK);
            }
        }
    }

    @Override
    public void onNotification(String method, JsonNode params, ServerActivity activity) {
        if (!method.equals("experimental/serverStatus")) {
            return;
        } else if (!params.path("quiescent").booleanValue(false)) {
            activity.begin(LOADING, LOADING, ServerReadiness.LOADED);
        } else if (activity.holding(ServerReadiness.LOADED).isPresent()) {
            expectCheck(activity);
            activity.end(LOADING);
        }
    }

    @Override
    public void saved(LanguageServerProcess server, OpenDocument document) {
        expectCheck(server.activity);
        LspDialect.super.saved(server, document);
    }

    void expectCheck(ServerActivity activity) {
        askedSinceLastCheck.incrementAndGet();
        activity.expect(CHECK, CHECK, ServerReadiness.CHECKED, CHECK_BEGINS);
    }

    /** It reloads on a timer, and answers by the old manifest until then. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        return file.endsWith("Cargo.toml");
    }

    @Override
    public boolean checksUnsaved(Collection<Path> edited) {
        return false;
    }

    @Override
    public boolean publishesOnlyChanges() {
        return true;
    }

    @Override
    public CompletableFuture<List<Diagnostic>> pull(LanguageServerProcess server, OpenDocument document) {
        PublishedDiagnostics publications = server.publications;
        return LspDialect.super
                .pull(server, document)
                .thenApply(own -> Stream.concat(own.stream(), publications.standing(document.uri()).stream())
                        .distinct()
                        .toList());
    }

    @Override
    public Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        return CheckGap.mentioned(found, "unlinked-file")
                ? CheckGap.syntaxOnly("no `mod` of any crate includes it")
                : Optional.empty();
    }

    @Override
    public LineRule linesRead() {
        return LineRule.LINE_FEED;
    }
}
