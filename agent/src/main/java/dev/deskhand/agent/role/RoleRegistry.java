package dev.deskhand.agent.role;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.document.Reloader;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Every workspace's roles, following their files. The same {@link RoleSet} comes back until a role, one of its modules,
 * a file that a module imports, or the user's trust changes. Making this reads nothing.
 */
public final class RoleRegistry {
    private static final int MAX_KEPT = 256;

    private final BoundedMap<RoleFolders, Reloader<RoleSet>> kept = BoundedMap.lastUsed(MAX_KEPT);

    /** Cheap enough for every call, and up to a quarter of a second behind the files. */
    public RoleSet of(Caller caller) {
        return followed(new RoleFolders(caller.workspace(), caller.environment()))
                .current();
    }

    /** Looks at the files now. Ask this before loading a module: an edit to it may just have ended the trust. */
    public RoleSet fresh(Path workspace, Environment environment) {
        return followed(new RoleFolders(workspace, environment)).fresh();
    }

    /** Throws if the caller names a role that does not load. */
    public void requireRoleOf(Caller caller) {
        Optional.ofNullable(caller.role()).ifPresent(id -> of(caller).require(id));
    }

    private synchronized Reloader<RoleSet> followed(RoleFolders folders) {
        return kept.computeIfAbsent(
                folders, _ -> new Reloader<>((files, _) -> new RoleDiscovery(folders, files).load()));
    }
}
