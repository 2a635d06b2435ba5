package dev.deskhand.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Repository;
import dev.deskhand.testkit.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The language tools in the built product. */
class LanguageToolsIT {
    @AutoClose
    private final Scratch scratch = new Scratch();

    @Test
    void listingTheToolsLoadsNoProtocolLibraryAndTheServerEndsWithDeskhand() {
        Path loaded = scratch.root().resolve("classes.log");
        Scratch.write(scratch.workspace().resolve("é.py"), "answer = 42\n");
        Environment environment = scratch.environment()
                .without("LANG")
                .with(
                        "PATH",
                        Repository.nodePrograms() + ":"
                                + scratch.environment().get("PATH").orElseThrow())
                .with("_JAVA_OPTIONS", "-Xlog:class+load:file=" + loaded);

        McpProcess deskhand = McpProcess.deskhand(scratch, environment, "--tools", "lsp");

        assertThat(deskhand.tools()).hasSize(32);
        assertThat(loaded).content().contains("LspFamily").doesNotContain("lsp4j", "gson", "ec4j");

        assertThat(deskhand.ok("lsp_hover", "{filePath: 'é.py', symbol: 'answer'}")
                        .text())
                .contains("answer: Literal[42]");
        assertThat(loaded).content().contains("lsp4j");
        ProcessHandle server = ProcessHandle.of(deskhand.ok("lsp_servers", "{}")
                        .metadata()
                        .at("/servers/0/pid")
                        .asLong())
                .orElseThrow();
        assertThat(deskhand.finish()).isZero();
        assertThat(server.isAlive()).isFalse();
    }
}
