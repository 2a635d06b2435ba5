package dev.deskhand.server.mcp;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Finds the workspace of a client that starts its servers outside the project, as VS Code does. */
final class McpRoots {
    private static final String REQUEST_ID = "deskhand-roots";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final CompletableFuture<JsonNode> answer = new CompletableFuture<>();

    /** Unknown without a handshake, as when the runtime has been replaced in mid-conversation. */
    private volatile Optional<Boolean> offered = Optional.empty();

    void introduced(JsonNode capabilities) {
        offered = Optional.of(capabilities.path("roots").isObject());
    }

    /** Whether the reply was to our request. */
    boolean answered(JsonNode reply) {
        boolean ours = reply.path("id").stringValue("").equals(REQUEST_ID);
        if (ours) {
            answer.complete(reply.at("/result/roots"));
        }
        return ours;
    }

    /** The caller's own if a root holds it, else the first root. Never the home folder or above, which hold all that the user has. */
    CompletableFuture<Path> workspaceOf(Caller caller, McpRevision revision, Consumer<McpMessage> send) {
        Predicate<Path> tooWide = folder -> folder.getParent() == null
                || WorkspacePath.real(caller.folders().user()).startsWith(WorkspacePath.real(folder));
        Path own = caller.workspace();
        if (revision == McpRevision.HANDSHAKE && offered.orElseGet(() -> tooWide.test(own))) {
            send.accept(
                    McpMessage.of(McpMessage.method("roots/list", Json.object()).put("id", REQUEST_ID)));
            var _ = answer.completeOnTimeout(Json.array(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } else {
            answer.complete(Json.array());
        }
        return answer.thenApply(listed -> {
            List<Path> roots = listed.valueStream()
                    .flatMap(root -> folderOf(root).stream())
                    .filter(tooWide.negate())
                    .toList();
            if (!roots.isEmpty()
                    && roots.stream().noneMatch(root -> WorkspacePath.real(own).startsWith(WorkspacePath.real(root)))) {
                return roots.getFirst();
            }
            return tooWide.test(own) ? spareWorkspace(caller) : own;
        });
    }

    private static Optional<Path> folderOf(JsonNode root) {
        try {
            return Optional.of(Path.of(URI.create(root.path("uri").stringValue(""))))
                    .filter(Files::isDirectory);
        } catch (IllegalArgumentException | FileSystemNotFoundException _) {
            return Optional.empty();
        }
    }

    private static Path spareWorkspace(Caller caller) {
        Path folder = caller.folders().data().resolve("workspace");
        try {
            return PrivateFiles.folder(folder);
        } catch (IOException _) {
            // Each tool that needs the folder says what is wrong with it.
            return folder;
        }
    }
}
