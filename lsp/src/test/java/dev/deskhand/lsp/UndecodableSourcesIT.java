package dev.deskhand.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Source files that are not UTF-8, under a real server that reads them by itself without a word of complaint. */
class UndecodableSourcesIT {
    private static final String GREET = "{filePath: 'lib.ts', symbol: 'greet'";
    private static final String RENAME = GREET + ", newName: 'hail', apply: true}";
    private static final String USER = "import { greet } from './lib';\r\nconst café = greet(); // Größe\r\n";

    @AutoClose
    private final LspTestProject project = new LspTestProject().write("lib.ts", "export function greet() {}\n");

    @ParameterizedTest
    @CsvSource({
        "ISO-8859-1, latin1, true, not_supported",
        "ISO-8859-1, latin1, false, index_incomplete",
        "UTF-16LE, utf-16le, true, index_incomplete"
    })
    void oneIsNamedInEachAnswerThatItCouldBeInUntilItsCharsetIsGiven(
            Charset charset, String name, boolean withProject, String refusal) throws IOException {
        if (withProject) {
            project.write("tsconfig.json", "{}");
        }
        Path user = Files.writeString(project.path("user.ts"), USER, charset);
        Files.writeString(project.path("other.ts"), "export const other = 'é';\n", charset);

        project.call("lsp_hover", "{filePath: 'user.ts', symbol: 'greet'}").failedWith("not_supported");
        for (ToolReply search : List.of(
                project.ok("lsp_find_references", GREET + "}"),
                project.ok("lsp_workspace_symbols", "{query: 'greet'}"))) {
            assertThat(search.text())
                    .startsWith("Incomplete:")
                    .containsOnlyOnce("[cut: user.ts line")
                    .contains("name its charset in .editorconfig")
                    .doesNotContain("other.ts");
        }
        assertThat(project.call("lsp_rename", RENAME).failedWith(refusal).text())
                .contains("user.ts line", "save it as UTF-8");
        assertThat(user).hasBinaryContent(USER.getBytes(charset));
        assertThat(project.read("lib.ts")).contains("greet");

        project.write(".editorconfig", "[user.ts]\ncharset = " + name + "\n");

        assertThat(project.ask("find_references", GREET + "}")).contains("const café = greet(); // Größe");
        project.ask("rename", RENAME);
        assertThat(user).hasBinaryContent(USER.replace("greet", "hail").getBytes(charset));
    }

    @Test
    void aFileUsedLatelyThatNoLongerDecodesIsNotCalledClean() throws IOException {
        project.write("user.ts", "export const size = 1;\n");
        project.ask("diagnostics", "{filePath: 'user.ts'}");
        project.ask("diagnostics", "{filePath: 'lib.ts'}");

        Files.writeString(project.path("user.ts"), "export const size: number = 'groß';\n", ISO_8859_1);

        assertThat(project.call("lsp_diagnostics", "{}")
                        .failedWith("diagnostics_unavailable")
                        .text())
                .contains("user.ts line 1 is not UTF-8");
    }

    @Test
    void anOpenFileIsReadAgainWhenItsCharsetChanges() {
        project.write("user.ts", "import { greet } from './lib';\n'éé'; greet();\n");
        project.ask("diagnostics", "{filePath: 'user.ts'}");

        project.write(".editorconfig", "[user.ts]\ncharset = latin1\n");
        project.ask("rename", RENAME);

        assertThat(project.read("user.ts")).endsWith("'éé'; hail();\n");
    }
}
