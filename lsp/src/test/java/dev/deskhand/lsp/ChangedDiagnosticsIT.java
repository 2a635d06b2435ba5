package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** "What did I break?", and what is said of files that are not really checked. */
class ChangedDiagnosticsIT {
    private static final String CHANGED = "{changed: true}";
    private static final String ONE = "export function add(a: number) { return a; }\n";
    private static final String TWO = "export function add(a: number, b: number) { return a + b; }\n";

    @AutoClose
    private final LspTestProject project = new LspTestProject();

    private void typescript() {
        project.write(
                        "tsconfig.json",
                        "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": [], \"allowJs\": true}, \"exclude\": [\"out\"]}")
                .write("a.ts", ONE)
                .write("index.ts", "export * from './a';\n")
                .write("b.ts", "import { add } from './index';\nexport const old: string = 1;\nadd(1);\n")
                .write("apart.ts", "export const unrelated: string = 1;\n");
    }

    @Test
    void aCallerThatWasNeverOpenedShowsItsNewErrorOnceAndItsOldOneNever() {
        typescript();
        project.ask("hover", "{filePath: 'a.ts', symbol: 'add'}");
        project.write("a.ts", TWO);

        assertThat(project.ask("diagnostics", CHANGED))
                .startsWith("1 new diagnostic in the 3 files checked")
                .contains("b.ts\n| L2:0-L2:3 | Error | Expected 2 arguments", "1 older diagnostic in b.ts")
                .doesNotContain("not assignable", "apart.ts");
        assertThat(project.ask("diagnostics", CHANGED))
                .isEqualTo("No source file changed since you last asked.\nStill there: 2 older diagnostics in b.ts.");
        ToolClient other = ToolClient.of(project.connect("second", project.scratch.workspace()));
        assertThat(other.ok("lsp_diagnostics", CHANGED).text()).startsWith("1 new diagnostic");

        project.write("b.ts", "\n\n" + project.read("b.ts").replace("add(1)", "add(1, 2)"));
        assertThat(project.ask("diagnostics", CHANGED)).startsWith("No new diagnostics in the 1 file checked");
        project.write("a.ts", ONE);
        assertThat(project.ask("diagnostics", "{}")).contains("Expected 1 arguments", "not assignable");
    }

    @Test
    void theFirstCallOfAllComparesWithTheLastCommitAndLaterOnesSeeDeletionsAndPackages() throws Exception {
        typescript();
        project.write("node_modules/dep/index.d.ts", "export const kept: 1;\n")
                .write("c.ts", "export { kept } from 'dep';\n");
        Process git = ChildProcesses.detached(
                        List.of(
                                "/bin/sh",
                                "-c",
                                "git init -q && git add *.ts *.json && git -c user.name=t -c user.email=t@example.com commit -qm t"),
                        project.environment())
                .directory(project.scratch.workspace().toFile())
                .start();
        assertThat(git.waitFor()).isZero();
        project.write("a.ts", TWO);

        assertThat(project.ask("diagnostics", CHANGED))
                .contains("1 new diagnostic", "since the last commit: a.ts", "Expected 2 arguments");
        project.write("node_modules/dep/index.d.ts", "export const other: 1;\n");
        assertThat(project.ask("diagnostics", CHANGED)).contains("a dependency changed", "no exported member 'kept'");
        Files.delete(project.path("a.ts"));
        assertThat(project.ask("diagnostics", CHANGED)).contains("2 new diagnostics", "Cannot find module './a'");
    }

    @Test
    void usersAreFoundThatNeverNameTheFile() {
        project.write(
                        "tsconfig.json",
                        "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": [], \"paths\": {\"@app/sums\": [\"./a.ts\"]}}}")
                .write("a.ts", ONE)
                .write("aliased.ts", "import { add } from '@app/sums';\nadd(1);\n")
                .write("globals.d.ts", "declare const VERSION: number;\n")
                .write("global.ts", "export const version: number = VERSION;\n");
        assertThat(project.ask("diagnostics", CHANGED)).startsWith("No diagnostics in the 4 files checked");

        project.write("a.ts", TWO);
        assertThat(project.ask("diagnostics", CHANGED)).contains("1 new diagnostic", "\naliased.ts\n");
        project.write("globals.d.ts", "declare const VERSION: string;\n");
        assertThat(project.ask("diagnostics", CHANGED)).contains("1 new diagnostic", "\nglobal.ts\n");
    }

    @Test
    void whatTypeScriptPassesOverIsNotCalledClean() {
        typescript();
        project.write("plain.js", "missing();\n")
                .write("opted.js", "// @ts-check\nmissing();\n")
                .write("quiet.ts", "/* Old. */\n// @ts-nocheck\nmissing();\n")
                .write("out/stray.ts", "export {};\n");

        assertThat(project.ask("diagnostics", "{filePath: 'plain.js'}"))
                .startsWith("Not checked beyond")
                .contains("checkJs");
        assertThat(project.ask("diagnostics", "{filePath: 'quiet.ts'}"))
                .startsWith("Not checked beyond")
                .contains("nocheck");
        assertThat(project.ask("diagnostics", "{filePath: 'opted.js'}")).startsWith("1 diagnostic in opted.js.\n");
        assertThat(project.ask("diagnostics", "{filePath: 'out/stray.ts'}")).contains("no tsconfig.json includes it");
    }

    @Test
    void whatPyrightIgnoresIsNotCalledCleanAndWhatItExcludesIsChecked() {
        project.write("pyproject.toml", "[tool.pyright]\nignore = ['./gen', '**/*_pb2.py']\nexclude = ['tests']\n")
                .write("lib.py", "def add(a: int): ...\n")
                .write("tests/test_lib.py", "from lib import add\n\nadd(1)\n")
                .write("general.py", "x = 1\n");
        List<String> silent = List.of("gen/deep/a.py", "api/b_pb2.py", "top.py");
        silent.forEach(file -> project.write(file, (file.equals("top.py") ? "# type: ignore\n" : "") + "def (:\n"));

        for (String file : silent) {
            ToolReply reply = project.ok("lsp_diagnostics", "{filePath: %s}", file);
            assertThat(reply.text()).startsWith("Not checked: " + file).contains("ignore");
            assertThat(reply.string("checked")).isEqualTo("false");
        }
        assertThat(project.ask("diagnostics", "{filePath: 'general.py'}")).isEqualTo("No diagnostics in general.py.");
        project.write("lib.py", "def add(a: int, b: int): ...\n").write("gen/new.py", "def (:\n");
        assertThat(project.ask("diagnostics", CHANGED))
                .contains(
                        "1 new diagnostic",
                        "tests/test_lib.py\n",
                        "Argument missing",
                        "Not checked in full: gen/new.py");
    }

    @Test
    void aSlowServerIsWaitedForAsLongAsAskedAndASecondServerAddsItsOwn() {
        var server = new ScriptedLanguageServer(project).offering("{diagnosticProvider: {}}");
        ObjectNode settings = (ObjectNode) server.settings();
        ((ObjectNode) settings.at("/lsp/servers/x"))
                .put("beside", true)
                .putArray("extensions")
                .add("py");
        project.scratch.configure(Json.write(settings));
        Path go = project.scratch.root().resolve("go");
        server.on(
                "textDocument/diagnostic",
                "{awaitFile: %s}, {reply: {kind: 'full', items: [{range: " + ScriptedLanguageServer.FIRST_WORD
                        + ", message: 'lint'}]}}",
                go);
        project.write("a.py", "absent()\n");

        assertThat(project.call("lsp_diagnostics", "{filePath: 'a.py', timeout_ms: 1}")
                        .text())
                .contains("diagnostics are unavailable", "timeout_ms");
        var patient = project.begin("lsp_diagnostics", "{filePath: 'a.py', timeout_ms: 240000}");
        server.awaitReceived("textDocument/diagnostic");
        ScratchUser.write(go, "");
        assertThat(patient.join().text()).startsWith("2 diagnostics").contains("| lint |", "not defined");
    }
}
