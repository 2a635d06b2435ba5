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
}
