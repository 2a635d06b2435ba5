package dev.deskhand.core.storage;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteConfig;

/** The user's state database. Each use opens it afresh: uses are rare, and several processes share the file. */
public final class StateDatabase {
    /** Entry n takes the schema from version n to n + 1. Released entries never change. */
    private static final List<String> MIGRATIONS = List.of(
            "CREATE TABLE trusted_workspace (workspace TEXT PRIMARY KEY, digest TEXT NOT NULL)",
            "CREATE TABLE last_session (caller TEXT PRIMARY KEY, number INTEGER NOT NULL)",
            "CREATE TABLE kept_session (caller TEXT, id TEXT, record TEXT NOT NULL, PRIMARY KEY (caller, id))",
            "CREATE TABLE recovery_state (session TEXT PRIMARY KEY, state TEXT NOT NULL, updated INTEGER NOT NULL)",
            "CREATE TABLE recovery_metric (name TEXT PRIMARY KEY, total INTEGER NOT NULL)");

    private interface Work<T> {
        T on(PreparedStatement statement) throws SQLException;
    }

    private final Path file;

    public StateDatabase(UserFolders homes) {
        this(fileIn(homes));
    }

    private StateDatabase(Path file) {
        this.file = file;
    }

    /** For what all of a user's processes must agree on, whichever variables their hosts left them. */
    public static StateDatabase ofRuntime(UserFolders homes) {
        return new StateDatabase(homes.run().resolve("runtime.db"));
    }

    public static Path fileIn(UserFolders homes) {
        return homes.data().resolve("state.db");
    }

    /** The first column of the first row. Reading creates no file. */
    public Optional<String> find(String sql, String... parameters) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        return run(sql, parameters, statement -> {
            try (var rows = statement.executeQuery()) {
                return rows.next() ? Optional.ofNullable(rows.getString(1)) : Optional.empty();
            }
        });
    }

    /** Runs one statement and returns how many rows it changed. */
    public int update(String sql, String... parameters) {
        return run(sql, parameters, PreparedStatement::executeUpdate);
    }

    private <T> T run(String sql, String[] parameters, Work<T> work) {
        try (Connection database = open()) {
            migrate(database, MIGRATIONS, file);
            try (PreparedStatement statement = database.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setString(i + 1, parameters[i]);
                }
                T outcome = work.on(statement);
                database.commit();
                return outcome;
            }
        } catch (SQLException | IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "cannot use " + file + ": " + e.getMessage(),
                    "make it writable, or move it away if it is damaged",
                    e);
        }
    }

    private Connection open() throws SQLException, IOException {
        PrivateFiles.folder(requireNonNull(file.getParent()));
        if (!Files.exists(file)) {
            PrivateFiles.open(file, StandardOpenOption.CREATE).close();
        }
        var options = new SQLiteConfig();
        options.setBusyTimeout(10_000);
        options.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        Connection database = options.createConnection("jdbc:sqlite:" + file.toUri());
        database.setAutoCommit(false);
        return database;
    }

    /** Brings a database up to date, inside the transaction that the caller has begun. */
    public static void migrate(Connection database, List<String> migrations, Path file) throws SQLException {
        try (var statement = database.createStatement()) {
            int version;
            try (var row = statement.executeQuery("PRAGMA user_version")) {
                version = row.getInt(1);
            }
            if (version > migrations.size()) {
                throw new Failure(
                        Code.STORAGE_ERROR, file + " was written by a newer Deskhand", "upgrade this Deskhand");
            }
            for (; version < migrations.size(); version++) {
                statement.executeUpdate(migrations.get(version));
                statement.executeUpdate("PRAGMA user_version = " + (version + 1));
            }
        }
    }
}
