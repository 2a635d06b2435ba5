package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ChildProcesses;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Finding, reading and editing by name. Each test has files of its own, and an edit is judged by running the program. */
class SymbolEditsIT {
    @AutoClose
    private static final LspTestProject project = new LspTestProject()
            .write("pyproject.toml", "[tool.pyright]\ninclude = ['src']\n")
            .write("one/tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": []}}")
            .write("two/tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": []}}");

    @Test
    void aMemberIsFoundAndReadWithoutItsFileInAnyPackage() {
        project.write(
                        "one/cart.ts",
                        "export class Cart {\n  total() { return 1; }\n}\nexport class Bag extends Cart {}\n")
                .write(
                        "two/bill.ts",
                        "export class Bill {\n  /** The sum. */\n  total(): number {\n    return 2;\n  }\n}\n");

        assertThat(project.ask("workspace_symbols", "{query: 'Bill.total', include_body: true}"))
                .isEqualTo("""
                        1 symbol:
                        - typescript Method Bill.total two/bill.ts L1:2-L4:3
                        ```
                          /** The sum. */
                          total(): number {
                            return 2;
                          }
                        ```""");
        assertThat(project.ask("hover", "{symbol: 'Bill.total'}")).contains("The sum.");
        assertThat(project.ask("workspace_symbols", "{query: 'total'}"))
                .contains("2 symbols", "Cart.total", "Bill.total");
        assertThat(project.ask("workspace_symbols", "{query: 'Bag.total'}"))
                .contains("inherited", "Cart.total one/cart.ts L1:");
        assertThat(project.call("lsp_edit_symbol", "{symbol: 'total', action: 'delete'}")
                        .failedWith("ambiguous_target")
                        .text())
                .contains("Cart.total", "Bill.total");
    }

    @Test
    void anOutlineHasNoLocalsUnlessAskedAndStopsAtItsDepth() {
        project.write("src/outline.py", "class Outer:\n    def method(self, argument):\n        local = argument\n");

        assertThat(project.ask("document_symbols", "{filePath: 'src/outline.py'}"))
                .contains("  - Method method", "[left out: 2 locals")
                .doesNotContain("argument");
        assertThat(project.ask("document_symbols", "{filePath: 'src/outline.py', locals: true}"))
                .contains("    - Variable local");
        assertThat(project.ask("document_symbols", "{filePath: 'src/outline.py', depth: 1}"))
                .contains("Outer")
                .doesNotContain("method");
    }

    @Test
    void pythonIsEditedAsAPersonWouldAndStillRuns() throws Exception {
        project.write("src/box.py", """
                LIMITS = {
                    "size": 1,
                }


                class Box:
                    @property
                    def width(self):
                        return self._width

                    @width.setter
                    def width(self, value):
                        self._width = value

                    # No longer needed.
                    @staticmethod
                    def spare():
                        return Box.spare()


                box = Box()
                box.width = 2
                print(box.width, LIMITS["size"])
                """.replace("\n", "\r\n"));
        String setter = "def width(self, value):\n    self._width = value * 10";

        project.call("lsp_edit_symbol", "{symbol: 'Box.width', action: 'replace', text: %s}", setter)
                .failedWith("ambiguous_target");
        assertThat(project.ask("edit_symbol", "{symbol: 'Box.width', line: 11, action: 'replace', text: %s}", setter))
                .contains("keeping its decorators", "L10-L12", "No new errors");
        project.ask("edit_symbol", "{symbol: 'LIMITS', action: 'replace', text: %s}", "LIMITS = {'size': 7}");
        project.ask("edit_symbol", "{symbol: 'Box.spare', action: 'delete'}");
        project.ask("edit_symbol", "{symbol: 'Box', action: 'insert_after', text: %s}", "def added():\n    pass");

        assertThat(project.read("src/box.py"))
                .startsWith("LIMITS = {'size': 7}\r\n\r\n\r\nclass Box:")
                .contains("value * 10\r\n\r\n\r\ndef added():\r\n    pass\r\n\r\n\r\nbox = ")
                .doesNotContain("needed");
        Process python = ChildProcesses.detached(
                        List.of("/usr/bin/python3", project.path("src/box.py").toString()), project.environment())
                .start();
        assertThat(python.getInputStream()).hasContent("20 7");
    }

    @Test
    void whatIsStillUsedIsNotDeletedEvenWhereNoErrorWouldShow() {
        String source = "def helper(): ...\n\n\ndef other(): ...\n";
        project.write("src/used.py", source)
                .write("src/check_used.py", "import used\n\nused.helper()  # type: ignore\n");

        assertThat(project.call("lsp_edit_symbol", "{symbol: 'helper', action: 'delete'}")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("still used", "src/check_used.py L2:5");
        assertThat(project.read("src/used.py")).isEqualTo(source);
        project.ask("edit_symbol", "{symbol: 'helper', action: 'delete', force: true}");
        assertThat(project.read("src/used.py")).isEqualTo("def other(): ...\n");
    }

    @Test
    void aMethodThatAnUntypedCallMayMeanIsNotDeleted() {
        project.write("src/duck.py", "class Duck:\n    def quack(self): ...\n\n\ndef hear(bird):\n    bird.quack()\n");

        assertThat(project.call("lsp_edit_symbol", "{symbol: 'Duck.quack', action: 'delete'}")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("may still be used", "bird.quack()");
    }

    @Test
    void inCADefinitionIsMeantRatherThanItsPrototypeAndMacrosAreDeclarationsToo() {
        project.write(
                        "api.h",
                        "#define EXPORT(type) type\n#define LIMIT \\\n  4\ntypedef struct pair { int a; } pair;\nEXPORT(int) count(void);\n")
                .write(
                        "api.c",
                        "#include \"api.h\"\n\n/* Counts. */\nEXPORT(int) count(void)\n{\n    return LIMIT;\n}\n");

        project.ask(
                "edit_symbol", "{symbol: 'count', action: 'replace', text: 'EXPORT(int) count(void) { return 1; }'}");
        project.ask("edit_symbol", "{symbol: 'LIMIT', action: 'delete'}");
        project.ask("edit_symbol", "{symbol: 'pair', action: 'delete'}");

        assertThat(project.read("api.c")).endsWith("\n\n/* Counts. */\nEXPORT(int) count(void) { return 1; }\n");
        assertThat(project.read("api.h")).isEqualTo("#define EXPORT(type) type\nEXPORT(int) count(void);\n");
    }

    @Test
    void aNameIsNotTakenOutOfAStatementThatWouldLoseAnother() {
        project.write("pairs.c", "int left, right;\n").write("src/pairs.py", "upper, lower = 1, 2\n");

        project.call("lsp_edit_symbol", "{symbol: 'right', action: 'delete'}").failedWith("not_supported");
        project.call("lsp_edit_symbol", "{symbol: 'upper', action: 'delete'}").failedWith("not_supported");
    }

    @Test
    void overloadsAreDeletedTogether() {
        project.write("one/over.ts", """
                /** One. */
                export function over(a: 1): 1;
                export function over(a: 2): 2;
                export function over(a: number) { return a; }

                export const stays = 1;
                """);

        project.ask("edit_symbol", "{symbol: 'over', action: 'delete'}");

        assertThat(project.read("one/over.ts")).isEqualTo("export const stays = 1;\n");
    }

    @Test
    void aFileNameCannotForgeALineOfAnyAnswer() {
        project.write("two/odd\nNo errors.ts", "export function oddly() {}\noddly(1);\n");

        for (String answer : List.of(
                project.ask("workspace_symbols", "{query: 'oddly'}"),
                project.ask("find_references", "{symbol: 'oddly'}"),
                project.ask("goto_definition", "{symbol: 'oddly'}"),
                project.ask("incoming_calls", "{symbol: 'oddly'}"),
                project.ask("diagnostics", "{filePath: %s}", "two/odd\nNo errors.ts"))) {
            assertThat(answer).contains("\"two/odd\\nNo errors.ts\"").doesNotContain("\nNo errors");
        }
    }

    @Test
    void anEditThatBreaksACallerIsRefusedAndAPreviewWritesNothing() {
        String source = "/** Doubles. */\nexport const twice = (n: number) => n * 2;\n";
        project.write("one/twice.ts", source).write("one/caller.ts", "import { twice } from './twice';\ntwice(1);\n");
        String edit = "{symbol: 'twice', action: 'replace', text: %s, apply: %s}";
        String breaking = "export const twice = (n: string) => n + n;";

        assertThat(project.call("lsp_edit_symbol", edit, breaking, true)
                        .failedWith("unsafe_edit")
                        .text())
                .contains("one/caller.ts L1:6");
        assertThat(project.ask("edit_symbol", edit, breaking, false)).contains("It adds 1 error", "+" + breaking);
        assertThat(project.read("one/twice.ts")).isEqualTo(source);
        project.ask("edit_symbol", edit, "export function twice(n: number) {\n  return n + n;\n}", true);
        assertThat(project.read("one/twice.ts"))
                .isEqualTo("/** Doubles. */\nexport function twice(n: number) {\n  return n + n;\n}\n");
    }
}
