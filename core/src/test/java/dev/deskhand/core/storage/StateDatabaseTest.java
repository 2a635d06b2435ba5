package dev.deskhand.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateDatabaseTest {
    private static final String DIGEST = "SELECT digest FROM trusted_workspace WHERE workspace = ?";

    @TempDir
    Path root;

    private UserFolders homes() {
        return new UserFolders(new Environment(
                Map.of("DESKHAND_DATA_DIR", root.resolve("my data?").toString())));
    }

    private void writeByHand(String... statements) throws IOException, SQLException {
        Files.createDirectories(homes().data());
        try (var database = DriverManager.getConnection(
                        "jdbc:sqlite:" + new StateDatabase(homes()).file().toUri());
                var statement = database.createStatement()) {
            for (String sql : statements) {
                statement.executeUpdate(sql);
            }
        }
    }

    @Test
    void aDatabaseOfTheFirstVersionOpensWhole() throws Exception {
        writeByHand(
                "CREATE TABLE trusted_workspace (workspace TEXT PRIMARY KEY, digest TEXT NOT NULL)",
                "INSERT INTO trusted_workspace VALUES ('/w', 'abc')",
                "PRAGMA user_version = 1");
        assertThat(new StateDatabase(homes()).find(DIGEST, "/w")).contains("abc");
    }

    @Test
    void aDatabaseOfALaterVersionIsLeftAlone() throws Exception {
        writeByHand("PRAGMA user_version = 9999");
        assertThatThrownBy(() -> new StateDatabase(homes()).find(DIGEST, "/w")).hasMessageContaining("newer Deskhand");
    }

    @Test
    void writersThatStartTogetherLoseNothing() {
        var store = new StateDatabase(homes());
        try (var threads = Executors.newFixedThreadPool(8)) {
            IntStream.range(0, 8)
                    .forEach(i -> threads.execute(
                            () -> store.update("INSERT INTO trusted_workspace VALUES (?, 'd')", "w'" + i)));
        }
        assertThat(store.find("SELECT count(*) FROM trusted_workspace")).contains("8");
    }
}
