package dev.deskhand.lsp.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.deskhand.core.failure.Failure;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Answers what a server asks and notes what it announces. It runs on the reading thread, so it never waits. */
final class LspClientEndpoint implements Endpoint {
    /** The methods whose parameters arrive as LSP4J's types; all others come as plain JSON. */
    static final Set<String> TYPED = Set.of("textDocument/publishDiagnostics", "workspace/applyEdit");

    private final Path root;
    private final JsonObject settings;
    private final LspDialect dialect;
    private final ServerAnnouncements announcements;
    private volatile @Nullable Consumer<WorkspaceEdit> editor;

    LspClientEndpoint(Path root, JsonObject settings, LspDialect dialect, ServerAnnouncements announcements) {
        this.root = root;
        this.settings = settings;
        this.dialect = dialect;
        this.announcements = announcements;
    }

    /** A server may edit only while a caller's command runs; {@code editor} throws a {@link Failure} to refuse. */
    void acceptEdits(@Nullable Consumer<WorkspaceEdit> editor) {
        this.editor = editor;
    }

    @Override
    public CompletableFuture<?> request(String method, @Nullable Object parameter) {
        if (parameter instanceof ApplyWorkspaceEditParams params) {
            return CompletableFuture.supplyAsync(() -> apply(params.getEdit()), Thread::startVirtualThread);
        }
        JsonElement params = parameter instanceof JsonElement element ? element : JsonNull.INSTANCE;
        switch (method) {
            case "workspace/configuration" -> {
                var values = new JsonArray();
                GsonPath.list(params, "items").forEach(item -> values.add(setting(GsonPath.text(item, "section"))));
                return CompletableFuture.completedFuture(values);
            }
            case "workspace/workspaceFolders" -> {
                return CompletableFuture.completedFuture(LspHandshake.folders(root));
            }
            case "window/showDocument" -> {
                return CompletableFuture.completedFuture(new ShowDocumentResult(false));
            }
            case "client/registerCapability" ->
                GsonPath.list(params, "registrations").forEach(announcements.registrations()::add);
            // The protocol misspells this key.
            case "client/unregisterCapability" ->
                GsonPath.list(params, "unregisterations").forEach(announcements.registrations()::remove);
            // The last asks an editor to let the user rename what a refactoring made.
            case "window/workDoneProgress/create", "window/showMessageRequest", "_typescript.rename" -> {}
            default -> {
                if (!method.startsWith("workspace/") || !method.endsWith("/refresh")) {
                    return CompletableFuture.failedFuture(new ResponseErrorException(
                            new ResponseError(ResponseErrorCode.MethodNotFound, "Unknown method " + method, null)));
                }
            }
        }
        announcements.changed().raise();
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void notify(String method, @Nullable Object parameter) {
        if (parameter instanceof PublishDiagnosticsParams published) {
            announcements.publications().receive(published);
        } else if (parameter instanceof JsonElement params) {
            LoggerFactory.getLogger(LspClientEndpoint.class).debug("{} {}", method, params);
            if (method.equals("$/progress")) {
                progress(GsonPath.text(params, "token"), GsonPath.at(params, "value"));
            } else {
                dialect.onNotification(method, params, announcements.activity());
            }
        }
        announcements.changed().raise();
    }

    private void progress(String token, JsonElement value) {
        switch (GsonPath.text(value, "kind")) {
            case "begin" -> dialect.onProgressBegin(token, GsonPath.text(value, "title"), announcements.activity());
            case "end" -> announcements.activity().end(token);
            default -> {}
        }
    }

    private JsonElement setting(String section) {
        if (section.isEmpty()) {
            return settings.isEmpty() ? JsonNull.INSTANCE : settings;
        }
        return settings.has(section) ? settings.get(section) : GsonPath.at(settings, section.split("\\."));
    }

    private ApplyWorkspaceEditResponse apply(WorkspaceEdit edit) {
        var response = new ApplyWorkspaceEditResponse(false);
        Consumer<WorkspaceEdit> current = editor;
        try {
            if (current == null) {
                response.setFailureReason("Nobody asked for an edit.");
            } else {
                current.accept(edit);
                response.setApplied(true);
            }
        } catch (Failure refusal) {
            response.setFailureReason(refusal.reason());
        }
        return response;
    }
}
