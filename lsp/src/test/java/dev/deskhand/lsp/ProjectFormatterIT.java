package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.lsp.catalogue.ProjectPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Formatting in the project's own style, or not at all. */
class ProjectFormatterIT {
    private static final String UNTIDY = "export const a   = \"one\";\nexport function f( ){\nreturn \"two\"\n}\n";
    private static final String FILE = "{filePath: 'a.ts'}";

    @AutoClose
    private final LspTestProject project = new LspTestProject().write("a.ts", UNTIDY);

    @Test
    void biomeFormatsAFileOrARangeAndAPreviewWritesNothing() {
        project.write("biome.jsonc", "{ // Ours.\n\"javascript\": {\"formatter\": {\"quoteStyle\": \"single\"}}}");

        assertThat(project.ask("format_document", "{filePath: 'a.ts', apply: false}"))
                .contains("biome", "+\treturn 'two';");
        project.ask("format_range", "{filePath: 'a.ts', startLine: 0}");
        assertThat(project.read("a.ts")).isEqualTo(UNTIDY.replace("   = \"one\"", " = 'one'"));
        project.ask("format_document", FILE);
        assertThat(project.read("a.ts"))
                .isEqualTo("export const a = 'one';\nexport function f() {\n\treturn 'two';\n}\n");

        project.write("a.ts", "const = ;\n");
        project.call("lsp_format_document", FILE).failedWith("server_refused");
        assertThat(project.read("a.ts")).isEqualTo("const = ;\n");
    }

    @Test
    void prettierFormatsFilesThatHaveNoServerAndRunsAScriptOnlyWhenTrusted() {
        project.write(".prettierrc", "singleQuote: true\nsemi: false\n").write("a.css", "a{color:red}");
        project.ask("format_document", FILE);
        project.ask("format_document", "{filePath: 'a.css'}");
        assertThat(project.read("a.ts"))
                .isEqualTo("export const a = 'one'\nexport function f() {\n  return 'two'\n}\n");
        assertThat(project.read("a.css")).isEqualTo("a {\n  color: red;\n}\n");

        project.write("plain/package.json", "{\"prettier\": {\"tabWidth\": 3}}").write("plain/b.ts", UNTIDY);
        project.ask("format_document", "{filePath: 'plain/b.ts'}");
        assertThat(project.read("plain/b.ts")).contains("\n   return");

        project.write(
                "plain/package.json", "{\"prettier\": {\"overrides\": [{\"options\": {\"plugins\": [\"./x.js\"]}}]}}");
        project.call("lsp_format_document", "{filePath: 'plain/b.ts'}").failedWith("policy_denied");
        project.write("sub/b.ts", UNTIDY).write("sub/prettier.config.cjs", "module.exports = {tabWidth: 8};");
        project.call("lsp_format_document", "{filePath: 'sub/b.ts'}").failedWith("policy_denied");
        trust();
        project.ask("format_document", "{filePath: 'sub/b.ts'}");
        assertThat(project.read("sub/b.ts")).contains("\n        return");
    }

    @Test
    void prettierAmongTheDependenciesIsEnoughAndFollowsEditorConfig() {
        project.write("package.json", "{\"devDependencies\": {\"prettier\": \"3\"}}")
                .write(".editorconfig", "[*]\nindent_style = tab\n");

        project.ask("format_document", FILE);

        assertThat(project.read("a.ts")).contains("\n\treturn \"two\";");
    }

    @Test
    void aFormatterThatIsMissingOrOnlyTheProjectsOwnIsARefusal() throws IOException {
        project.write("a.py", "x=1\n").write("pyproject.toml", "[tool.yapf]\n").write(".venv/pyvenv.cfg", "");
        assertThat(project.call("lsp_format_document", "{filePath: 'a.py'}")
                        .failedWith("not_supported")
                        .text())
                .contains("pipx install yapf");

        project.write(".venv/bin/yapf", "#!/bin/sh\ntouch ran\nsed 's/=/ = /'\n");
        Files.setPosixFilePermissions(project.path(".venv/bin/yapf"), PosixFilePermissions.fromString("rwx------"));
        assertThat(project.call("lsp_format_document", "{filePath: 'a.py'}")
                        .failedWith("policy_denied")
                        .text())
                .contains("deskhand trust");
        assertThat(project.path("ran")).doesNotExist();
        trust();
        project.ask("format_document", "{filePath: 'a.py'}");
        assertThat(project.read("a.py")).isEqualTo("x = 1\n");
    }

    @Test
    void aServerDoesNotImposeItsStyleOnAProjectThatHasAnother() {
        String allman = IntStream.range(0, 20)
                .mapToObj("int f%d(void)\n{\n    return 1;\n}\n"::formatted)
                .collect(Collectors.joining("\n"));
        project.write("a.c", allman).write("b.c", allman);

        assertThat(project.call("lsp_format_document", "{filePath: 'a.c'}")
                        .failedWith("not_supported")
                        .text())
                .contains("force", "+int f0(void)");
        assertThat(project.read("a.c")).isEqualTo(allman);
        project.ask("format_document", "{filePath: 'a.c', force: true}");
        assertThat(project.read("a.c")).startsWith("int f0(void) { return 1; }");
    }

    @Test
    @Tag("heavy")
    void ruffLintsBesidePyrightAndFormatsAndSoDoesBlack() {
        project.write("ruff.toml", "[lint]\nselect = ['F401']\n[format]\nquote-style = 'single'\n")
                .write("a.py", "import os\nx:int=\"a\"\ny=\"b\"\n")
                .write("sub/pyproject.toml", "[tool.black]\n")
                .write("sub/b.py", "x='a'\ny='b'\n");

        assertThat(project.ask("diagnostics", "{filePath: 'a.py'}")).contains("Ruff F401", "not assignable");
        project.ask("format_range", "{filePath: 'a.py', startLine: 1}");
        project.ask("format_range", "{filePath: 'sub/b.py', startLine: 1}");
        project.ask("execute_code_action", "{filePath: 'a.py', startLine: 0, title: 'Remove unused import'}");
        assertThat(project.read("a.py")).isEqualTo("x: int = 'a'\ny=\"b\"\n");
        assertThat(project.read("sub/b.py")).isEqualTo("x='a'\ny = \"b\"\n");
    }

    private void trust() {
        Path root = project.scratch.workspace();
        Caller caller = Caller.of("user", root, project.environment());
        assertThat(new ProjectPrograms(caller, root).wantTrust()).isTrue();
        new WorkspaceTrust(caller.folders()).grant(root, ProjectPrograms.part(root), ProjectPrograms.asks());
    }
}
