package dev.deskhand.acceptance.lsp;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestWaits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A process that is killed while it swaps the files of a rename. */
class InterruptedEditIT {
    private static final int FILES = 1_500;

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Environment environment = scratch.environment()
            .with(
                    "PATH",
                    SourceTree.nodePrograms() + ":"
                            + scratch.environment().get("PATH").orElseThrow());

    @Test
    void theNextProcessLeavesTheProjectWholeAndSaysSo() {
        ScratchUser.write(
                scratch.workspace().resolve("tsconfig.json"),
                "{\"compilerOptions\": {\"noEmit\": true, \"lib\": [\"es5\"], \"types\": []}}");
        // On a busy machine the whole swap can fall between two looks.
        do {
            killOnceTheSwapHasBegun();
        } while (litter().isEmpty());

        McpProcess next = McpProcess.deskhand(scratch, environment, "--tools", "lsp");

        assertThat(next.ok("lsp_servers", "{}").text()).startsWith("An earlier edit of 1500 files was interrupted");
        assertThat(litter()).isEmpty();
        scratch.run(environment, "tsc", "-p", ".");
        assertThat(next.ok("lsp_servers", "{}").text()).doesNotContain("interrupted");
    }

    private void killOnceTheSwapHasBegun() {
        Path first = ScratchUser.write(scratch.workspace().resolve("a.ts"), "export const old = 1;\n");
        long size = first.toFile().length();
        for (int n = 1; n < FILES; n++) {
            ScratchUser.write(
                    scratch.workspace().resolve("f" + n + ".ts"), "import { old } from './a';\nexport default old;\n");
        }
        McpProcess deskhand = McpProcess.deskhand(scratch, environment, "--tools", "lsp");
        var reply = deskhand.begin("lsp_rename", "{filePath: 'a.ts', symbol: 'old', newName: 'fresh', apply: true}");
        TestWaits.patiently()
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(1))
                .until(() -> first.toFile().length() != size || reply.isDone());
        deskhand.child().handle().destroyForcibly();
        deskhand.child().exit().join();
        assertThat(first).content().contains("fresh");
    }

    private List<String> litter() {
        return Stream.of(requireNonNull(scratch.workspace().toFile().list()))
                .filter(name -> name.startsWith(".deskhand-"))
                .toList();
    }
}
