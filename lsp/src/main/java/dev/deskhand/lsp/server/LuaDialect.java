package dev.deskhand.lsp.server;

import dev.deskhand.lsp.source.SourceText;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Diagnostic;
import tools.jackson.databind.node.ArrayNode;

/**
 * lua-language-server. It publishes nothing for a clean file. With {@code --preview} it takes a pull, and answers
 * "unchanged" once it has checked the file and published any difference.
 */
final class LuaDialect implements LspDialect {
    @Override
    public String settings() {
        return "{\"Lua\": {\"hint\": {\"enable\": true}}}";
    }

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {
        if (title.startsWith("Loading")) {
            activity.begin(token, title, ServerReadiness.LOADED);
            activity.end(ServerActivity.EXPECTED);
        }
    }

    /** Until it has loaded, it answers a hover with a notice instead.  */
    @Override
    public void started(ServerActivity activity) {
        activity.expect(ServerActivity.EXPECTED, "starting", ServerReadiness.LOADED, Duration.ofSeconds(1));
    }

    /** A change only drops a file's globals, and they return when it is next parsed, which opening does at once. */
    @Override
    public boolean mustReopen(SourceText before, SourceText now, boolean othersChanged) {
        return true;
    }

    @Override
    public boolean publishesOnlyChanges() {
        return true;
    }

    @Override
    public CompletableFuture<List<Diagnostic>> pull(LanguageServerProcess server, OpenDocument document) {
        return LspDialect.report(server, document)
                .thenApply(report -> report.path("items") instanceof ArrayNode items
                        ? List.of(server.fromJson(items, Diagnostic[].class))
                        : server.publications.standing(document.uri()));
    }
}
