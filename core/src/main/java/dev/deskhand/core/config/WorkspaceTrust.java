package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Digests;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Which projects the user has allowed to configure more than limits. A change to what is asked ends the trust. Each
 * {@code part} of a project, such as a role's folder, is trusted by itself; null stands for its configuration.
 */
public record WorkspaceTrust(UserFolders homes) {
    public boolean covers(Path workspace, @Nullable Path part, JsonNode asks) {
        String key = key(workspace, part);
        try {
            return new StateDatabase(homes)
                    .find("SELECT digest FROM trusted_workspace WHERE workspace = ?", key)
                    .equals(Optional.of(digest(asks)));
        } catch (Failure unreadable) {
            LoggerFactory.getLogger(WorkspaceTrust.class)
                    .warn("Treating {} as untrusted: {}", key, unreadable.getMessage());
            return false;
        }
    }

    /** Trusts exactly what the user was shown. */
    public void grant(Path workspace, @Nullable Path part, JsonNode asks) {
        String sql = "REPLACE INTO trusted_workspace VALUES (?, ?)";
        new StateDatabase(homes).update(sql, key(workspace, part), digest(asks));
    }

    /** Whether the workspace, or any part of it, had been trusted. */
    public boolean revoke(Path workspace) {
        String sql = "DELETE FROM trusted_workspace WHERE workspace = ? OR instr(workspace, ?) = 1";
        return new StateDatabase(homes).update(sql, key(workspace, null), key(workspace, workspace)) > 0;
    }

    private static String digest(JsonNode asks) {
        return Digests.of(Json.write(asks));
    }

    /** No real path has two slashes in a row after its start. */
    private static String key(Path workspace, @Nullable Path part) {
        return WorkspacePath.real(workspace) + (part == null ? "" : "//" + workspace.relativize(part));
    }
}
