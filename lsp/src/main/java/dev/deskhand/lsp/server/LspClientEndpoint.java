package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Failure;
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
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers what a server asks and notes what it announces. It runs on the reading thread, so it never waits. */
final class LspClientEndpoint implements Endpoint {
    /** The methods whose parameters arrive as LSP4J's types; all others come as plain JSON. */
    static final Set<String> TYPED = Set.of("textDocument/publishDiagnostics", "workspace/applyEdit");

    private final LanguageServerProcess server;

    private volatile @Nullable Consumer<WorkspaceEdit> editor;

    LspClientEndpoint(LanguageServerProcess server) {
        this.server = server;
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
        JsonNode params = LspConnection.untyped(parameter);
        switch (method) {
            case "workspace/configuration" -> {
                return CompletableFuture.completedFuture(params.path("items")
                        .valueStream()
                        .map(item -> setting(item.path("section").asString("")))
                        .toList());
            }
            case "workspace/workspaceFolders" -> {
                return CompletableFuture.completedFuture(LspHandshake.folders(server.root));
            }
            case "window/showDocument" -> {
                return CompletableFuture.completedFuture(new ShowDocumentResult(false));
            }
            case "client/registerCapability" -> params.path("registrations").forEach(server.registrations::add);
            // The protocol misspells this key.
            case "client/unregisterCapability" ->
                params.path("unregisterations").forEach(server.registrations::remove);
            // The last asks an editor to let the user rename what a refactoring made.
            case "window/workDoneProgress/create", "window/showMessageRequest", "_typescript.rename" -> {}
            default -> {
                if (!method.startsWith("workspace/") || !method.endsWith("/refresh")) {
                    return CompletableFuture.failedFuture(new ResponseErrorException(
                            new ResponseError(ResponseErrorCode.MethodNotFound, "Unknown method " + method, null)));
                }
            }
        }
        server.announced.raise();
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void notify(String method, @Nullable Object parameter) {
        if (parameter instanceof PublishDiagnosticsParams published) {
            server.publications.receive(published);
        } else {
            JsonNode params = LspConnection.untyped(parameter);
            LoggerFactory.getLogger(LspClientEndpoint.class).debug("{} {}", method, params);
            if (method.equals("$/progress")) {
                progress(params.path("token").asString(""), params.path("value"));
            } else if (method.equals("window/logMessage")) {
                server.dialect.onLog(params.path("message").asString(""), server.activity);
            } else {
                server.dialect.onNotification(method, params, server.activity);
            }
        }
        server.announced.raise();
    }

    private void progress(String token, JsonNode value) {
        switch (value.path("kind").asString("")) {
            case "begin" ->
                server.dialect.onProgressBegin(token, value.path("title").asString(""), server.activity);
            case "end" -> server.activity.end(token);
            default -> {}
        }
    }

    private JsonNode setting(String section) {
        ObjectNode settings = server.settings;
        if (section.isEmpty()) {
            return settings.isEmpty() ? NullNode.getInstance() : settings;
        }
        return settings.has(section) ? settings.get(section) : settings.at("/" + section.replace('.', '/'));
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
