package dev.deskhand.core.storage;

import dev.deskhand.core.caller.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The user's state database. Each use opens it afresh: uses are rare, and several processes share the file. */
public record StateDatabase(Path file) {
    /** Entry n takes the schema from version n to n + 1. Released entries never change. */
    private static final List<String> MIGRATIONS = List.of(
            "CREATE TABLE trusted_workspace (workspace TEXT PRIMARY KEY, digest TEXT NOT NULL)",
            "CREATE TABLE last_session (caller TEXT PRIMARY KEY, number INTEGER NOT NULL)",
            "CREATE TABLE kept_session (caller TEXT, id TEXT, record TEXT NOT NULL, PRIMARY KEY (caller, id))",
            "CREATE TABLE recovery_state (session TEXT PRIMARY KEY, state TEXT NOT NULL, updated INTEGER NOT NULL)",
            "CREATE TABLE recovery_metric (name TEXT PRIMARY KEY, total INTEGER NOT NULL)",
            "CREATE TABLE continuation_state (session TEXT PRIMARY KEY, state TEXT NOT NULL, updated INTEGER NOT NULL)",
            "CREATE TABLE host_file (file TEXT PRIMARY KEY, origin TEXT NOT NULL)");

    public StateDatabase(UserFolders homes) {
        this(homes.data().resolve("state.db"));
    }

    /** For what all of a user's processes must agree on, whichever variables their hosts left them. */
    public static StateDatabase ofRuntime(UserFolders homes) {
        return new StateDatabase(homes.run().resolve("runtime.db"));
    }

    /** The first column of the first row. Reading creates no file. */
    public Optional<String> find(String sql, String... parameters) {
        try (var database = new SqliteFile(file, MIGRATIONS, false)) {
            return database.query(sql, row -> Optional.ofNullable(row.getString(1)), (Object[]) parameters).stream()
                    .findFirst()
                    .flatMap(found -> found);
        }
    }

    /** Runs one statement and returns how many rows it changed. */
    public int update(String sql, String... parameters) {
        try (var database = new SqliteFile(file, MIGRATIONS, false)) {
            return database.update(sql, (Object[]) parameters);
        }
    }
}
