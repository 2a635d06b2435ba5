package dev.deskhand.core.storage;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** An owner-only SQLite file, which several processes share. It is not safe for several threads. */
public final class SqliteFile implements AutoCloseable {

    public interface Row<T> {
        T from(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final List<String> migrations;
    private final boolean writeAhead;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable Connection connection;

    /**
     * Opens nothing yet.
     *
     * @param migrations entry n takes the schema from version n to n + 1; released entries never change
     * @param writeAhead makes commits cheaper and opening dearer
     */
    public SqliteFile(Path file, List<String> migrations, boolean writeAhead) {
        this.migrations = migrations;
        this.writeAhead = writeAhead;
        this.file = file;
    }

    /** Reading creates no file. */
    public <T> List<T> query(String sql, Row<T> reader, Object... parameters) {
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

    /** Returns how many rows it changed. */
    public int update(String sql, Object... parameters) {
        try {
            return prepare(sql, parameters).executeUpdate();
        } catch (SQLException | IOException e) {
            throw unusable(e);
        }
    }

    /** No other process writes meanwhile, and what was written is on the disk when this returns. */
    public <T> T transaction(Supplier<T> work) {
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
            LoggerFactory.getLogger(SqliteFile.class).warn("{} did not close cleanly", file, e);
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
        PrivateFiles.createIfAbsent(file);
        var options = new SQLiteConfig();
        options.setBusyTimeout(10_000);
        if (writeAhead) {
            options.setJournalMode(SQLiteConfig.JournalMode.WAL);
        }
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
