package dev.deskhand.acceptance.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class McpOfficialClientIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @ParameterizedTest
    @CsvSource({"initialize,2025-11-25", "discover,2026-07-28"})
    void theTypeScriptClientLooksClicksTypesAndCancels(String opening, String version) {
        TestDisplay display = TestDisplay.start(scratch);
        ProbeWindow probe =
                ProbeWindow.titled("Target").target("dot", 50, 60, 10, 0xFF0000).start(display);
        Path script = SourceTree.root().resolve("acceptance/src/test/node/drive.js");

        JsonNode seen = Json.parse(scratch.run(
                display.environment(),
                "node",
                script.toString(),
                SourceTree.launcher().toString(),
                opening));

        assertThat(seen)
                .isEqualTo(TestArguments.of(
                        "{version: %s, listsClick: true, blocks: ['text', 'image'], structured: false, progress: [1, 2], error: true, cancelled: true}",
                        version));
        probe.awaitText("Grüße 世界!");
        assertThat(probe.events("press").getFirst().target()).isEqualTo("dot");
        assertThat(probe.events("release")).hasSameSizeAs(probe.events("press"));
    }
}
