package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Digests;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Which projects the user has allowed to configure more than limits. A change to the configuration ends the trust. */
public record WorkspaceTrust(UserFolders homes) {

    boolean covers(Path workspace, JsonNode configuration) {
        return holds(key(workspace), configuration);
    }

    /** Trusts exactly the configuration that the user was shown. */
    public void grant(Path workspace, JsonNode configuration) {
        keep(key(workspace), configuration);
    }

    /** Whether one part of a project, such as a role, is trusted as it now stands. Parts change independently. */
    public boolean covers(Path workspace, String part, JsonNode requests) {
        return holds(key(workspace, part), requests);
    }

    public void grant(Path workspace, String part, JsonNode requests) {
        keep(key(workspace, part), requests);
    }

    /** Whether the workspace, or any part of it, had been trusted. */
    public boolean revoke(Path workspace) {
        String sql = "DELETE FROM trusted_workspace WHERE workspace = ? OR instr(workspace, ?) = 1";
        return new StateDatabase(homes).update(sql, key(workspace), key(workspace, "")) > 0;
    }

    private boolean holds(String key, JsonNode asked) {
        try {
            return new StateDatabase(homes)
                    .find("SELECT digest FROM trusted_workspace WHERE workspace = ?", key)
                    .equals(Optional.of(digest(asked)));
        } catch (Failure unreadable) {
            LoggerFactory.getLogger(WorkspaceTrust.class)
                    .warn("Treating {} as untrusted: {}", key, unreadable.getMessage());
            return false;
        }
    }

    private void keep(String key, JsonNode asked) {
        new StateDatabase(homes).update("REPLACE INTO trusted_workspace VALUES (?, ?)", key, digest(asked));
    }

    private static String digest(JsonNode configuration) {
        return Digests.of(Json.write(configuration));
    }

    /** No real path has two slashes in a row after its start. */
    private static String key(Path workspace, String part) {
        return key(workspace) + "//" + part;
    }

    private static String key(Path workspace) {
        return WorkspacePath.real(workspace).toString();
    }
}
