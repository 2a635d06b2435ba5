package dev.deskhand.codex.graph;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.SqliteFile;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is written now has the form that the release wrote, so that a renamed Java member cannot change it. */
class GraphFactTest {
    @Test
    void everyStoredFactIsWrittenBackAsItWasRead(@TempDir Path folder) throws IOException {
        Path released = SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/graphs/graphs.db");
        var kinds = new HashSet<Class<?>>();
        try (var database = new SqliteFile(Files.copy(released, folder.resolve("graphs.db")), List.of(""), true)) {
            for (List<String> row : database.query(
                    "SELECT kind, body FROM fact", found -> List.of(found.getString(1), found.getString(2)))) {
                Class<?> kind = Stream.of(GraphFact.class.getPermittedSubclasses())
                        .filter(type ->
                                type.getAnnotation(JsonTypeName.class).value().equals(row.getFirst()))
                        .findFirst()
                        .orElseThrow();
                kinds.add(kind);
                assertThat(Json.write(Json.MAPPER.readValue(row.getLast(), kind)))
                        .isEqualTo(row.getLast());
            }
        }
        assertThat(kinds).hasSize(11);
    }

    @Test
    void aSubmissionHasTheIdUnderWhichTheReleaseAskedForItsApproval() {
        assertThat(new OutcomeSubmission("done", Json.tree("signed by the chef"), List.of()).id())
                .isEqualTo("2a6f016c26c4f103");
    }
}
