package dev.deskhand.lsp.server;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;

/**
 * rust-analyzer. It answers with nothing until it calls itself quiescent. Its own diagnostics are pulled; the
 * compiler's, such as the borrow checker's, are published after a {@code cargo check} that a save sets off.
 */
final class RustDialect implements Dialect {
    private static final String LOADING = "loading the Cargo workspace";
    private static final String CHECK = "cargo check";
    private static final Duration CHECK_BEGINS = Duration.ofSeconds(3);

    @Override
    public void started(Activity activity) {
        activity.begin(LOADING, LOADING, Need.LOADED);
    }

    @Override
    public void began(String token, String title, Activity activity) {
        if (token.contains("flycheck")) {
            activity.begin(token, CHECK, Need.CHECKED);
            activity.end(CHECK);
        }
    }

    @Override
    public void heard(String method, JsonElement params, Activity activity) {
        if (!method.equals("experimental/serverStatus")) {
            return;
        } else if (!JsonPath.isSet(params, "quiescent")) {
            activity.begin(LOADING, LOADING, Need.LOADED);
        } else if (activity.holding(Need.LOADED).isPresent()) {
            activity.foresee(CHECK, CHECK, Need.CHECKED, CHECK_BEGINS);
            activity.end(LOADING);
        }
    }

    @Override
    public void saved(Server server, Document document) {
        server.knowledge().activity().foresee(CHECK, CHECK, Need.CHECKED, CHECK_BEGINS);
        Dialect.super.saved(server, document);
    }

    /** It reloads on a timer, and answers by the old manifest until then. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        return file.endsWith("Cargo.toml");
    }

    @Override
    public boolean publishesOnlyChanges() {
        return true;
    }

    @Override
    public CompletableFuture<List<Diagnostic>> pull(Server server, Document document) {
        Publications publications = server.knowledge().publications();
        return Dialect.super
                .pull(server, document)
                .thenApply(own -> Stream.concat(own.stream(), publications.standing(document.uri()).stream())
                        .distinct()
                        .toList());
    }
}
