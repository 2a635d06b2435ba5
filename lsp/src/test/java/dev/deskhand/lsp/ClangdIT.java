package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClangdIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("lib.h", "static inline int greet(void) { return 1; }\n")
                .write("user.c", "#include \"lib.h\"\nint size(void) { return sizeof \"é😀\" + greet(); }\n")
                .write("split.h", "int twice(int n);\n")
                .write("split.c", "#include \"split.h\"\nint twice(int n) { return 2 * n; }\n")
                .write("call.c", "#include \"split.h\"\nint four(void) { return twice(2); }\n");
        List<JsonNode> commands = Stream.of("user.c", "split.c", "call.c")
                .map(file -> TestArguments.of(
                        "{directory: %s, file: %s, arguments: ['cc', '-c', %s]}", project.path(""), file, file))
                .toList();
        project.write("compile_commands.json", Json.write(commands));
        return new Sample(
                "lib.h", "user.c", "extra.c", "#include \"lib.h\"\nint more(void) { return greet(); }\n", true);
    }

    @Test
    void aDeclarationIsToldFromItsDefinition() {
        assertThat(project.ask("goto_declaration", "{filePath: 'call.c', symbol: 'twice'}"))
                .contains("split.h L0:4-L0:9");
        assertThat(project.ask("goto_definition", "{filePath: 'call.c', symbol: 'twice'}"))
                .contains("split.c L1:4-L1:9");
    }

    @Test
    void anIncludeIsALink() {
        assertThat(project.ask("document_links", "{filePath: 'call.c'}")).contains("L0:9-L0:18 \"split.h\" → split.h");
    }

    @Test
    void aFixThatClangdKeysOnItsDiagnosticIsWritten() {
        project.write("semi;colon é%.c", "int one(void) { return 1 }\n");

        project.ask("execute_code_action", "{filePath: 'semi;colon é%.c', startLine: 0, title: 'insert'}");

        assertThat(project.read("semi;colon é%.c")).isEqualTo("int one(void) { return 1; }\n");
    }

    @Test
    void aPrototypeAndItsDefinitionAreOneMeaning() {
        project.write("both.c", "int both(void);\nint both(void) { return 0; }\n");

        assertThat(project.ask("hover", "{filePath: 'both.c', symbol: 'both'}")).contains("function `both`");
    }

    @Test
    void withoutACompilationDatabaseASearchIsWholeOrSaysThatItIsNot() {
        try (var bare = new LspTestProject()) {
            bare.write("a.h", "int few(void);\nint many(void);\n")
                    .write("b.c", "#include \"a.h\"\nint b(void) { return few(); }\n");
            assertThat(bare.ask("find_references", "{filePath: 'a.h', symbol: 'few'}"))
                    .contains("b.c\n  L1:");
            bare.ask("rename", "{filePath: 'b.c', symbol: 'few', newName: 'some', apply: true}");
            assertThat(bare.read("a.h")).startsWith("int some(void);");

            IntStream.range(0, 201).forEach(n -> bare.write("m" + n + ".c", "int many(void);\n"));
            assertThat(bare.ok("lsp_find_references", "{filePath: 'a.h', symbol: 'many'}")
                            .text())
                    .startsWith("Incomplete:")
                    .contains("[cut: without a compile_commands.json");
            bare.call("lsp_rename", "{filePath: 'a.h', symbol: 'many', newName: 'lots', apply: true}")
                    .failedWith("index_incomplete");
        }
    }

    @Test
    void aLoneCarriageReturnEndsALineBothWays() {
        project.write("odd.c", "/* a\rb */\nint first;\nint second(void) { return first + absent; }\n");

        assertThat(project.ask("diagnostics", "{filePath: 'odd.c'}")).contains("L3:34-L3:40", "int second");
        assertThat(project.ask("hover", "{filePath: 'odd.c', line: 2, character: 5}"))
                .contains("first");
    }

    @Test
    void aHeaderBesideTheWorkspaceIsFollowed() {
        project.write("../beside/outer.h", "extern int far;\n")
                .write("reader.c", "#include \"../beside/outer.h\"\nint reader(void) { return far; }\n");
        assertThat(project.ask("diagnostics", "{filePath: 'reader.c'}")).startsWith("No diagnostics");

        project.write("../beside/outer.h", "extern int other;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'reader.c'}")).contains("undeclared identifier 'far'");
    }

    @Test
    void aHeaderMovesWithItsIncludesAndARenameThatMissesAMacroIsTakenBack() {
        String header = "#include \"base.h\"\nint area(void);\n#define TWO_AREAS (area() + area())\n";
        try (var other = new LspTestProject()) {
            other.write("include/base.h", "#define SIDE 2\n")
                    .write("include/shape.h", header)
                    .write("compile_flags.txt", "-Iinclude\n-xc\n")
                    .write("src/shape.c", "#include <shape.h>\nint area(void) { return SIDE; }\n")
                    .write("src/main.c", "#include \"../include/shape.h\"\nint main(void) { return TWO_AREAS - 4; }\n");

            other.call(
                            "lsp_rename",
                            "{filePath: 'include/shape.h', symbol: 'area', line: 1, newName: 'size', apply: true}")
                    .failedWith("unsafe_edit");
            assertThat(other.read("include/shape.h")).isEqualTo(header);
            assertThat(other.ask("move_file", "{filePath: 'include/shape.h', newPath: 'include/flat/form.h'}"))
                    .contains("No new errors in the 3 files");

            assertThat(other.read("src/shape.c")).startsWith("#include <flat/form.h>");
            assertThat(other.read("src/main.c")).startsWith("#include \"../include/flat/form.h\"");
            assertThat(other.read("include/flat/form.h")).startsWith("#include \"../base.h\"");
        }
    }
}
