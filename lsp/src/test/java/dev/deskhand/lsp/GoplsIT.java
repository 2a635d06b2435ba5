package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("heavy")
class GoplsIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("go.mod", "module example.test/m\n\ngo 1.21\n")
                .write("lib.go", "package m\n\nfunc greet() string { return \"hi\" }\n")
                .write("user.go", "package m\n\nvar Text = \"é😀\" + greet()\n");
        return new Sample("lib.go", "user.go", "extra.go", "package m\n\nvar More = greet()\n", true);
    }

    @Test
    void anActionWhoseEditComesOnlyWhenResolvedIsWritten() {
        project.write("fill/f.go", "package fill\n\ntype P struct{ X int }\n\nvar V = P{}\n");

        project.ask(
                "execute_code_action",
                "{filePath: 'fill/f.go', startLine: 4, startChar: 10, endChar: 10, title: 'Fill P'}");

        assertThat(project.read("fill/f.go")).contains("X: 0");
    }

    @Test
    void aLoneCarriageReturnEndsALineBothWays() {
        project.write("odd/odd.go", "package odd\n\n/* a\rb */\nvar First = absent\nvar Second = 2\n");

        assertThat(project.ask("diagnostics", "{filePath: 'odd/odd.go'}")).contains("L4:12-L4:18", "var First");
        assertThat(project.ask("hover", "{filePath: 'odd/odd.go', line: 5, character: 5}"))
                .contains("Second");
    }

    @Test
    void aMethodIsRenamedWithItsInterfaceAlthoughAnotherModuleCannotLoad() {
        project.write("pets/p.go", """
                        package pets

                        type Pet interface{ Speak() }
                        type Dog struct{}

                        func (Dog) Speak() {}

                        var Rex Pet = Dog{}
                        """)
                .write("_demo/go.mod", "module demo\n\ngo 1.21\n\nrequire example.test/absent v1.0.0\n")
                .write("_demo/main.go", "package main\n\nimport _ \"example.test/absent/pets\"\n");

        project.ask("rename", "{filePath: 'pets/p.go', symbol: 'Speak', line: 5, newName: 'Bark', apply: true}");

        assertThat(project.read("pets/p.go")).doesNotContain("Speak");
        project.scratch.run(project.environment(), "go", "build", "./pets");
    }

    @Test
    void aRenameReachesAnotherSystemsFileAndAPackageMovesWithItsImports() {
        project.write("old/o.go", "package old\n\nfunc Level() int { return 1 }\n")
                .write("old/o_windows.go", "package old\n\nvar W = Level()\n")
                .write("use/u.go", "package use\n\nimport \"example.test/m/old\"\n\nvar U = old.Level()\n");

        project.ask("rename", "{filePath: 'old/o.go', symbol: 'Level', newName: 'Depth', apply: true}");
        project.ask("move_file", "{filePath: 'old', newPath: 'internal/old'}");
        project.call("lsp_move_file", "{filePath: 'internal/old/o.go', newPath: 'use/o.go'}")
                .failedWith("unsafe_edit");

        project.scratch.run(project.environment().with("GOOS", "windows"), "go", "build", "./use", "./internal/...");
    }

    @Test
    void aFileOutsideTheBuildIsNotCalledCleanAndAReplacedModuleIsFollowed() {
        try (var other = new LspTestProject()) {
            other.write("go.mod", "module app\n\ngo 1.21\n\nrequire far v0.0.0\n\nreplace far => ../far\n")
                    .write("../far/go.mod", "module far\n\ngo 1.21\n")
                    .write("../far/far.go", "package far\n\nconst Far = 1\n")
                    .write("app.go", "package app\n\nimport \"far\"\n\nconst Near = far.Far\n")
                    .write("tagged.go", "//go:build never\n\npackage app\n\nvar x = absent\n");
            assertThat(other.ask("diagnostics", "{filePath: 'app.go'}")).startsWith("No diagnostics");
            assertThat(other.call("lsp_diagnostics", "{filePath: 'tagged.go', severity: 'error'}")
                            .text())
                    .doesNotStartWith("No diagnostics");

            other.write("../far/far.go", "package far\n\nconst Other = 1\n");
            assertThat(other.ask("diagnostics", "{filePath: 'app.go'}")).contains("undefined: far.Far");
        }
    }
}
