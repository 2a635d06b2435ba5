package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.StateDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;

/** The SQLite file of a user's graphs, which several processes share. It is not safe for several threads. */
final class GraphDatabase implements AutoCloseable {
    /** Entry n takes the schema from version n to n + 1. Released entries never change. */
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE graph (
                key INTEGER PRIMARY KEY, workspace TEXT NOT NULL, name TEXT NOT NULL, declarer TEXT NOT NULL,
                revision TEXT NOT NULL, updated_at INTEGER NOT NULL, UNIQUE (workspace, name));
            CREATE INDEX graph_by_time ON graph (updated_at);
            CREATE TABLE plan (graph INTEGER PRIMARY KEY REFERENCES graph, declaration TEXT NOT NULL);
            CREATE TABLE fact (
                graph INTEGER NOT NULL REFERENCES graph, sequence INTEGER NOT NULL, at INTEGER NOT NULL,
                kind TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (graph, sequence)) WITHOUT ROWID
            """);

    interface Row<T> {
        T from(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable Connection connection;

    GraphDatabase(Path file) {
        this.file = file;
    }

    /** Reading creates no file. */
    <T> List<T> query(String sql, Row<T> reader, Object... parameters) {
        if (connection == null && !Files.exists(file)) {
            return List.of();
        }
        try (ResultSet rows = prepare(sql, parameters).executeQuery()) {
            var all = new ArrayList<T>();
            while (rows.next()) {
                all.add(reader.from(rows));
            }
            return all;
        } catch (SQLException | IOException e) {
            throw unusable(e);
        }
    }

    void update(String sql, Object... parameters) {
        try {
            prepare(sql, parameters).executeUpdate();
        } catch (SQLException | IOException e) {
            throw unusable(e);
        }
    }

    /** No other process writes meanwhile, and what was written is on the disk when this returns. */
    <T> T transaction(Supplier<T> work) {
        update("BEGIN IMMEDIATE");
        try {
            T result = work.get();
            update("COMMIT");
            return result;
        } catch (RuntimeException | Error e) {
            // Closing rolls back, also where SQLite has already done so by itself.
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        statements.clear();
        try (Connection _ = connection) {
            connection = null;
        } catch (SQLException e) {
            LoggerFactory.getLogger(GraphDatabase.class).warn("{} did not close cleanly", file, e);
        }
    }

    private PreparedStatement prepare(String sql, Object... parameters) throws SQLException, IOException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = open().prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    private Connection open() throws SQLException, IOException {
        if (connection != null) {
            return connection;
        }
        PrivateFiles.folder(requireNonNull(file.getParent()));
        if (!Files.exists(file)) {
            PrivateFiles.open(file, StandardOpenOption.CREATE).close();
        }
        var options = new SQLiteConfig();
        options.setBusyTimeout(10_000);
        options.setJournalMode(SQLiteConfig.JournalMode.WAL);
        options.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        options.setGetGeneratedKeys(false);
        Connection opened = options.createConnection("jdbc:sqlite:" + file.toUri());
        try {
            migrate(opened);
        } catch (SQLException | Failure e) {
            opened.close();
            throw e;
        }
        connection = opened;
        return opened;
    }

    private void migrate(Connection opened) throws SQLException {
        try (var statement = opened.createStatement()) {
            statement.executeUpdate("BEGIN IMMEDIATE");
            StateDatabase.migrate(opened, MIGRATIONS, file);
            statement.executeUpdate("COMMIT");
        }
    }

    private Failure unusable(Exception cause) {
        close();
        return new Failure(
                Code.STORAGE_ERROR,
                "cannot use " + file + ": " + cause.getMessage(),
                "make it writable, or move it away if it is damaged",
                cause);
    }
}
