package dev.deskhand.acceptance.release;

import static dev.deskhand.testkit.ScriptedModel.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.codex.CodexUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Graphs that release 0.1.0 ran with real Codex until it was killed. Together they hold every kind of fact, every
 * ending of a worker and every key of a declaration. {@code replies.jsonl} is what the release said of them afterwards.
 */
class ReleasedGraphsIT {
    private static final Path FIXTURE = SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/graphs");

    private final ScratchUser scratch = new ScratchUser();
    private final CodexUser codex = new CodexUser(scratch);
    private ToolClient parent;

    @BeforeEach
    void restore() throws IOException, SQLException {
        Path file = Files.createDirectories(new UserFolders(codex.environment()).data())
                .resolve("graphs.db");
        Files.copy(FIXTURE.resolve("graphs.db"), file);
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + file);
                var move = database.prepareStatement("UPDATE graph SET workspace = ?")) {
            move.setString(1, scratch.workspace().toString());
            move.executeUpdate();
        }
        scratch.configure(Files.readString(FIXTURE.resolve("config.yaml")) + "  keep_days: 0\n");
        codex.role("coder", "name: Coder\nprompt: You write code.\n");
        codex.role("releaser", "name: Releaser\nprompt: You release.\n");
        parent = CodexUser.calling(
                McpProcess.deskhand(scratch, codex.environment()), codex.meta("parent", codex.executable()));
    }

    @AfterEach
    void end() {
        codex.close();
        scratch.close();
    }

    @Test
    void everyToolSaysOfThemWhatTheReleaseSaid() throws IOException {
        List<String> lines = Files.readAllLines(FIXTURE.resolve("replies.jsonl"));
        assertThat(lines).hasSize(14);
        for (String line : lines) {
            JsonNode call = Json.parse(line);
            String said = call.path("text").asString();
            String says = parent.ok(call.path("tool").asString(), "%s", call.path("arguments"))
                    .text();
            if (said.startsWith("{")) {
                assertThat(Json.parse(says)).as("%s", call.path("arguments")).isEqualTo(Json.parse(said));
            } else {
                assertThat(says).isEqualTo(said);
            }
        }
    }

    @Test
    void theSameDeclarationIsStillTheSamePlan() throws IOException {
        JsonNode declaration = Json.MAPPER.readTree(FIXTURE.resolve("declaration.json"));

        assertThat(parent.ok("graph_declare", "{declaration: %s}", declaration).text())
                .contains("\"verdict\":\"replayed\"");

        declaration.findParent("max_unchanged").asObject().put("max_unchanged", 3);
        assertThat(parent.call("graph_declare", "{declaration: %s}", declaration)
                        .text())
                .contains("plan-changed");
    }

    @Test
    void theHalfRunGraphGoesOnFromItsStoredResults() {
        ScriptedModel model = codex.model();
        model.on("node_id: print", submit("done", "printed")).on("node_id: announce", submit("done", "announced"));

        parent.ok("graph_control", "{graph_id: 'half-run', command: 'retry', node_id: 'print', reason: 'upgraded'}");

        JsonNode end = Json.parse(parent.ok("graph_wait", "{graph_id: 'half-run', timeout_ms: 90000}")
                .text());
        assertThat(end.path("status").asString()).as("%s", end).isEqualTo("complete");
        assertThat(end.at("/graph/budget/executions").asInt()).isEqualTo(10);
        assertThat(model.requests("attempt_id: print#2").getFirst().prompt())
                .contains("Crème brûlée", "memo.md", "signed by the chef");
        assertThat(model.requests("attempt_id: announce#1").getFirst().prompt()).contains("printed");
        assertThat(model.received()).allMatch(request -> request.prompt().matches("(?s).*node_id: (print|announce).*"));
    }
}
