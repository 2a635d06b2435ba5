package dev.deskhand.lsp.server;

import com.google.gson.JsonArray;
import dev.deskhand.lsp.source.SourceText;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Diagnostic;

/**
 * lua-language-server. It publishes nothing for a clean file. With {@code --preview} it takes a pull, and answers
 * "unchanged" once it has checked the file and published any difference.
 */
final class LuaDialect implements Dialect {
    @Override
    public String settings() {
        return "{\"Lua\": {\"hint\": {\"enable\": true}}}";
    }

    @Override
    public void began(String token, String title, Activity activity) {
        if (title.startsWith("Loading")) {
            activity.begin(token, title, Need.LOADED);
            activity.end(Activity.FORESEEN);
        }
    }

    /** Until it has loaded, it answers a hover with a notice instead.  */
    @Override
    public void started(Activity activity) {
        activity.foresee(Activity.FORESEEN, "starting", Need.LOADED, Duration.ofSeconds(1));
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
    public CompletableFuture<List<Diagnostic>> pull(Server server, Document document) {
        return Dialect.report(server, document)
                .thenApply(report -> JsonPath.at(report, "items") instanceof JsonArray items
                        ? List.of(server.fromJson(items, Diagnostic[].class))
                        : server.knowledge().publications().standing(document.uri()));
    }
}
