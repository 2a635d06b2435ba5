package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The writing tools, against typescript-language-server. Each test has files of its own. */
class TypeScriptEditsIT {
    @AutoClose
    private static final LspTestProject project = new LspTestProject()
            .write("tsconfig.json", "{\"compilerOptions\": {\"strict\": true, \"lib\": [\"es2020\"], \"types\": []}}");

    @Test
    void renamePreviewsByDefaultAndWritesOnRequest() {
        project.write("r1.ts", "export const old = 1;\n")
                .write("r2.ts", "import { old } from './r1';\nexport default old;\n");

        assertThat(project.ask("prepare_rename", "{filePath: 'r1.ts', symbol: 'old'}"))
                .startsWith("\"old\" at L0:13-L0:16");
        assertThat(project.ask("rename", "{filePath: 'r1.ts', symbol: 'old', newName: 'fresh'}"))
                .contains("Preview of 3 edits in 2 files", "r2.ts\n  L0:9-L0:12 \"old\" → \"fresh\"");
        assertThat(project.read("r1.ts")).contains("old");

        project.ask("rename", "{filePath: 'r1.ts', symbol: 'old', newName: 'fresh', apply: true}");

        assertThat(project.read("r1.ts")).isEqualTo("export const fresh = 1;\n");
        assertThat(project.read("r2.ts")).isEqualTo("import { fresh } from './r1';\nexport default fresh;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'r2.ts'}")).startsWith("No diagnostics");
    }

    @Test
    void aRenameThatHitsALineTwiceKeepsMarkLineEndsAndMode() throws IOException {
        project.write("crlf.ts", "\uFEFFexport const n = 1, m = n + n;\r\nexport const k = n;\r\n");
        Files.setPosixFilePermissions(project.path("crlf.ts"), PosixFilePermissions.fromString("rwxr-x---"));

        project.ask("rename", "{filePath: 'crlf.ts', symbol: 'n', newName: 'count', apply: true}");

        assertThat(project.read("crlf.ts"))
                .isEqualTo("\uFEFFexport const count = 1, m = count + count;\r\nexport const k = count;\r\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(project.path("crlf.ts"))))
                .isEqualTo("rwxr-x---");
    }

    @Test
    void aQuickFixIsListedForTheCurrentDiagnosticAndWritten() {
        project.write("lib.ts", "export function helper() {}\n").write("fix.ts", "export {};\n");
        assertThat(project.ask("diagnostics", "{filePath: 'fix.ts'}")).startsWith("No diagnostics");
        project.write("fix.ts", "export const run = () => helper();\r\n");

        assertThat(project.ask("code_actions", "{filePath: 'fix.ts', symbol: 'helper', kind: 'quickfix'}"))
                .contains("Add import from \"./lib\" [quickfix]")
                .doesNotContain("[refactor");
        project.ask("execute_code_action", "{filePath: 'fix.ts', startLine: 0, title: 'ADD IMPORT'}");

        assertThat(project.read("fix.ts"))
                .isEqualTo("import { helper } from \"./lib\";\r\n\r\nexport const run = () => helper();\r\n");
    }

    @Test
    void aRefactoringThatRunsAsACommandCreatesItsFile() {
        project.write(
                "move.ts", "export function stays() { return leaves(); }\nexport function leaves() { return 1; }\n");

        String report =
                project.ask("execute_code_action", "{filePath: 'move.ts', startLine: 1, title: 'Move to a new file'}");

        assertThat(report).contains("leaves.ts");
        assertThat(project.read("leaves.ts")).contains("export function leaves()");
        assertThat(project.read("move.ts")).contains("import { leaves } from").doesNotContain("function leaves");
    }

    @Test
    void aWholeFileActionIsFoundByItsTitle() {
        project.write("o1.ts", "export const b = 1, a = 2;\n")
                .write("o2.ts", "import { b } from './o1';\nimport { a } from './o1';\nexport default a + b;\n");

        project.ask("execute_code_action", "{filePath: 'o2.ts', startLine: 0, title: 'Organize imports'}");

        assertThat(project.read("o2.ts")).startsWith("import { a, b } from './o1';\nexport");
    }

    @Test
    void anUnknownTitleListsThoseOnOffer() {
        project.write("titles.ts", "export const sum = 1 + 2;\n");

        ToolReply reply = project.call(
                "lsp_execute_code_action",
                "{filePath: 'titles.ts', startLine: 0, startChar: 19, endLine: 0, endChar: 24, title: 'nonsense'}");

        assertThat(reply.failedWith("invalid_arguments").text()).contains("Extract to constant");
    }

    @Test
    void formattingFollowsEditorConfigAndOtherwiseUsesTwoSpaces() {
        String untidy = "export function f( ){\nreturn 1\n}";
        project.write("plain/a.ts", untidy).write("tabs/a.ts", untidy).write("four/a.ts", untidy);
        project.write("tabs/.editorconfig", "[*]\nindent_style = tab\ninsert_final_newline = true\n");
        project.write("four/.editorconfig", "\uFEFF[*.{js,ts}]\r\nindent_size = 4\r\n[*.py]\r\nindent_size = 8\r\n");

        Stream.of("plain", "tabs", "four")
                .forEach(folder -> project.ask("format_document", "{filePath: %s}", folder + "/a.ts"));

        assertThat(project.read("plain/a.ts")).isEqualTo("export function f() {\n  return 1\n}");
        assertThat(project.read("tabs/a.ts")).isEqualTo("export function f() {\n\treturn 1\n}\n");
        assertThat(project.read("four/a.ts")).isEqualTo("export function f() {\n    return 1\n}");
        assertThat(project.ask("format_document", "{filePath: 'four/a.ts'}")).contains("no change");
    }

    @Test
    void formattingARangeLeavesTheRestAlone() {
        project.write("range.ts", "export const a   =  1;\nexport function g( ){\nreturn   2\n}\n");

        assertThat(project.ask("format_range", "{filePath: 'range.ts', symbol: 'g'}"))
                .contains("lines 1 to 2 changed", "export function g() {\n  return 2");
        assertThat(project.read("range.ts"))
                .isEqualTo("export const a   =  1;\nexport function g() {\n  return 2\n}\n");
    }

    @Test
    void aCallHierarchyItemOutlivesAnEditAboveIt() {
        String text = "export function callee() {}\nexport function caller() { callee(); }\n";
        project.write("calls.ts", text);
        JsonNode item = project.ok("lsp_prepare_call_hierarchy", "{filePath: 'calls.ts', symbol: 'callee'}")
                .metadata()
                .at("/items/0");

        project.write("calls.ts", "export function another() {}\n" + text);

        assertThat(project.ask("incoming_calls", "{item: %s}", item))
                .contains("1 caller:", "Function caller", "call at L2:27");
    }

    @Test
    void aFileWhoseLinesTypeScriptCountsDifferentlyIsQuotedAndEditedAtTheRightPlace() {
        String text = """
                export const odd = 'a\u2028b\u2029'; import { shared } from './shared';
                export const wrong: string = shared;
                export const last = 1;
                """;
        project.write("shared.ts", "export const shared = 1;\n").write("separator.ts", text);

        project.ask("rename", "{filePath: 'shared.ts', symbol: 'shared', newName: 'z', apply: true}");
        assertThat(project.read("separator.ts"))
                .isEqualTo(text.replace("{ shared", "{ z").replace("= shared", "= z"));
        assertThat(project.ask("diagnostics", "{filePath: 'separator.ts'}")).contains("L1:13-L1:18", "const wrong");
        assertThat(project.ask("hover", "{filePath: 'separator.ts', line: 2, character: 14}"))
                .contains("last: 1");
        assertThat(project.ask("semantic_tokens", "{filePath: 'separator.ts'}")).contains("| 2 | 13 | 4 |");
        project.write("separator.ts", "export const mended = 1;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'separator.ts'}")).startsWith("No diagnostics");
    }
}
