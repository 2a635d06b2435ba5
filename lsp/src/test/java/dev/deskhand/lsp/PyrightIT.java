package dev.deskhand.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PyrightIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("lib.py", "def greet() -> str:\n    return 'hi'\n")
                .write("user.py", "from lib import greet\n\ntext = \"é😀\" + greet()\n");
        return new Sample("lib.py", "user.py", "new/extra.py", "from lib import greet\ngreet()\n", true);
    }

    @Test
    void aRenameReachesUnopenedFilesWithAMarkOrAnotherEncoding() throws IOException {
        project.write("origin.py", "value = 1\n").write("marked.py", "\uFEFFfrom origin import value\r\n");
        Files.writeString(
                project.path("latin.py"),
                "# coding: latin-1\nfrom origin import value\nx = ('éè', value)\n",
                ISO_8859_1);
        project.write(".editorconfig", "[latin.py]\ncharset = latin1\n");
        project.ok("lsp_restart_server", "{languageId: 'python'}");

        project.ask("rename", "{filePath: 'origin.py', symbol: 'value', newName: 'worth', apply: true}");

        assertThat(project.read("marked.py")).isEqualTo("\uFEFFfrom origin import worth\r\n");
        assertThat(Files.readString(project.path("latin.py"), ISO_8859_1))
                .endsWith("import worth\nx = ('éè', worth)\n");
    }

    @Test
    void anImportFollowsItsModuleComingAndGoing() throws IOException {
        project.write("early.py", "from package.late import thing\nprint(thing)\n");
        assertThat(project.ask("diagnostics", "{filePath: 'early.py'}")).contains("could not be resolved");

        project.write("package/__init__.py", "").write("package/late.py", "thing = 1\n");

        assertThat(project.ask("diagnostics", "{filePath: 'early.py'}")).startsWith("No diagnostics");

        Files.delete(project.path("package/late.py"));
        assertThat(project.ask("diagnostics", "{filePath: 'early.py'}")).contains("could not be resolved");
    }

    @Test
    void manyFilesThatArriveAtOnceAreAllSearched() {
        project.write("hub.py", "def spoke(): ...\n");
        project.ask("hover", "{filePath: 'hub.py', symbol: 'spoke'}");

        IntStream.range(0, 60).forEach(n -> project.write("flood/m" + n + ".py", "import hub\nhub.spoke()\n"));

        assertThat(project.ask("find_references", "{filePath: 'hub.py', symbol: 'spoke'}"))
                .startsWith("61 references");
    }

    @Test
    void aModuleBesideTheWorkspaceIsFollowed() {
        project.write("../beside/outer.py", "far = 1\n")
                .write("pyrightconfig.json", "{\"extraPaths\": [\"../beside\"]}")
                .write("reader.py", "from outer import far\nprint(far)\n");
        assertThat(project.ask("diagnostics", "{filePath: 'reader.py'}")).startsWith("No diagnostics");

        project.write("../beside/outer.py", "near = 1\n");
        assertThat(project.ask("diagnostics", "{filePath: 'reader.py'}")).contains("\"far\" is unknown");
    }

    @Test
    void highlightsTellReadsFromWrites() {
        project.write("marks.py", "count = 1\nprint(count)\n");

        assertThat(project.ask("document_highlights", "{filePath: 'marks.py', symbol: 'count'}"))
                .isEqualTo("2 highlights:\nL0:0-L0:5 Write: count = 1\nL1:6-L1:11 Read: print(count)");
    }

    @Test
    void theSeverityFilterSaysWhatItHides() {
        project.write("mild.py", "1 == 2\n");

        assertThat(project.ask("diagnostics", "{filePath: 'mild.py', severity: 'error'}"))
                .isEqualTo("No diagnostics in mild.py, apart from 1 milder.");
        assertThat(project.ask("diagnostics", "{filePath: 'mild.py'}")).contains("| Warning |");
    }
}
