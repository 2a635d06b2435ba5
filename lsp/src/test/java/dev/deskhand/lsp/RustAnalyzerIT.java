package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("heavy")
class RustAnalyzerIT extends LanguageServerContract {
    private static final String ROOT = "pub mod hello;\npub mod user;\npub mod spare;\n";

    @Override
    Sample create() {
        project.write("Cargo.toml", "[package]\nname = \"m\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
                .write("src/lib.rs", ROOT)
                .write("src/spare.rs", "")
                .write("src/hello.rs", "pub fn greet() -> usize { 1 }\n")
                .write("src/user.rs", "pub fn size() -> usize { \"é😀\".len() + crate::hello::greet() }\n");
        return new Sample(
                "src/hello.rs",
                "src/user.rs",
                "src/extra.rs",
                "pub fn more() -> usize { crate::hello::greet() }\n",
                true);
    }

    @Override
    void enrol(boolean present) {
        project.write("src/lib.rs", ROOT + (present ? "pub mod extra;\n" : ""));
    }

    @Test
    void anErrorThatOnlyTheCompilerFindsIsInTheFirstAnswer() {
        project.write("src/spare.rs", "pub fn twice(s: String) -> [String; 2] { [s, s] }\n");
        assertThat(project.ask("diagnostics", "{filePath: 'src/spare.rs'}")).contains("use of moved value");

        project.write("src/spare.rs", "");
        assertThat(project.ask("diagnostics", "{filePath: 'src/spare.rs'}")).startsWith("No diagnostics");
    }

    @Test
    void renamingAModuleRenamesItsFile() {
        project.ask("rename", "{filePath: 'src/lib.rs', symbol: 'spare', newName: 'moved', apply: true}");
        assertThat(project.path("src/moved.rs")).exists();
        assertThat(project.path("src/spare.rs")).doesNotExist();

        project.ask("rename", "{filePath: 'src/lib.rs', symbol: 'moved', newName: 'spare', apply: true}");
        assertThat(project.read("src/lib.rs")).isEqualTo(ROOT);
    }
}
