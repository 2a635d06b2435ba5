package dev.deskhand.agent.role;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.storage.StateDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every workspace's roles, following their files. The same {@link RoleSet} comes back until a role, one of its modules,
 * a file that a module imports, or the user's trust changes. Making this reads nothing.
 */
public final class RoleRegistry {
    private static final long RECHECK_NANOS = Duration.ofMillis(250).toNanos();
    private static final int MAX_KEPT = 256;

    private final LinkedHashMap<RoleFolders, Followed> kept = new LinkedHashMap<>(16, 0.75f, true);

    public RoleSet of(Caller caller) {
        return of(caller.workspace(), caller.environment());
    }

    /** Cheap enough for every call, and up to a quarter of a second behind the files. */
    public RoleSet of(Path workspace, Environment environment) {
        return followed(new RoleFolders(workspace, environment)).current(RECHECK_NANOS);
    }

    /** Looks at the files now. Ask this before loading a module: an edit to it may just have ended the trust. */
    public RoleSet fresh(Path workspace, Environment environment) {
        return followed(new RoleFolders(workspace, environment)).current(-1);
    }

    /** Throws if the caller names a role that does not load. */
    public void requireRoleOf(Caller caller) {
        Optional.ofNullable(caller.role()).ifPresent(id -> of(caller).require(id));
    }

    private synchronized Followed followed(RoleFolders places) {
        if (kept.size() > MAX_KEPT) {
            kept.pollFirstEntry();
        }
        return kept.computeIfAbsent(places, Followed::new);
    }

    private static final class Followed {
        private final RoleFolders places;
        private WatchedFiles sources = new WatchedFiles();
        private @Nullable RoleSet roles;
        private String storeStamp = "";
        private long checkedNanos;

        Followed(RoleFolders places) {
            this.places = places;
        }

        synchronized RoleSet current(long allowedAgeNanos) {
            if (roles != null && System.nanoTime() - checkedNanos <= allowedAgeNanos) {
                return roles;
            }
            String stamp = WatchedFiles.stamp(StateDatabase.fileIn(places.homes()));
            if (roles == null || sources.changed() || (!stamp.equals(storeStamp) && trustChanged(roles))) {
                var read = new WatchedFiles();
                roles = new RoleDiscovery(places, read).load();
                sources = read;
            }
            storeStamp = stamp;
            checkedNanos = System.nanoTime();
            return roles;
        }

        /** The database holds other things too, whose changes must not reload every hook. */
        private boolean trustChanged(RoleSet loaded) {
            var trust = new WorkspaceTrust(places.homes());
            return loaded.requests().stream()
                    .anyMatch(old -> !old.equals(TrustRequest.of(old.workspace(), old.part(), old.asks(), trust)));
        }
    }
}
