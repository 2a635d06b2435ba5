package dev.deskhand.lsp;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** typescript-language-server outlives its tsserver, and then answers everything with nothing. */
class TsserverLossIT {
    private static final String HOVER = "{filePath: 'lib.ts', line: 0, character: 14}";

    @AutoClose
    private final LspTestProject project = new LspTestProject();

    @BeforeEach
    void startATsserverThatCanBeMadeToHangUp() {
        project.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es5\"], \"types\": []}}")
                .write("lib.ts", "export const size = 1;\n")
                .write("preload.cjs", """
                        const { writeFileSync } = require("node:fs");
                        if (process.send) writeFileSync(`${__dirname}/pid`, `${process.pid}`);
                        process.on("SIGUSR2", () => {
                          process.removeAllListeners("disconnect");
                          process.on("disconnect", () => writeFileSync(`${__dirname}/hung-up`, ""));
                          setTimeout(() => {}, 60000);
                          process.disconnect();
                        });""");
        String preload = "-r " + project.path("preload.cjs");
        project.scratch.configure("lsp: {servers: {typescript: {env: {NODE_OPTIONS: '" + preload + "'}}}}");
        assertThat(project.ask("hover", HOVER)).contains("const size");
    }

    @Test
    void aKilledOneIsReplacedAndNeverPassesForAnEmptyAnswer() {
        signal("KILL");

        ToolReply next = project.call("lsp_hover", HOVER);

        assertThat(next.text()).contains(next.ok() ? "const size" : "lost its tsserver");
        assertThat(project.ask("hover", HOVER)).contains("const size");
    }

    /** A dying one is in this state for a moment. */
    @Test
    void soIsOneWhoseChannelClosesBeforeItHasEnded() {
        signal("USR2");
        patiently().until(() -> Files.exists(project.path("hung-up")));

        ToolReply next = project.call("lsp_hover", HOVER);

        assertThat(next.text()).contains(next.ok() ? "const size" : "lost its tsserver");
        assertThat(project.ask("hover", HOVER)).contains("const size");
    }

    private void signal(String name) {
        project.scratch.run(project.environment(), "sh", "-c", "kill -" + name + " " + project.read("pid"));
    }
}
