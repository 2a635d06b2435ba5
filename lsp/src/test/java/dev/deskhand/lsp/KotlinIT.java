package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** kotlin-language-server, which stands in for JetBrains' own where only it is installed. */
@Tag("heavy")
class KotlinIT {
    @AutoClose
    private final LspTestProject project = new LspTestProject();

    @Test
    void aMemberIsReadAndAnErrorShowsAfterAnEdit() {
        Path java =
                Path.of(project.environment().get("CONDA_PREFIX").orElseThrow()).resolveSibling("java21/lib/jvm");
        project.scratch.configure("lsp: {servers: {kotlin: {env: {JAVA_HOME: " + java + "}}}}");
        project.write(
                        "Shop.kt",
                        "class Shop {\n    /** The size. */\n    fun size(): Int {\n        return 1\n    }\n}\n")
                .write("User.kt", "fun use(shop: Shop): Int {\n    return shop.size()\n}\n");

        assertThat(project.ask("workspace_symbols", "{query: 'Shop.size', include_body: true}"))
                .contains("/** The size. */", "return 1");
        assertThat(project.ask("goto_definition", "{filePath: 'User.kt', symbol: 'size'}"))
                .contains("Shop.kt L2:");
        project.write("User.kt", "fun use(shop: Shop): Int {\n    return shop.missing()\n}\n");
        assertThat(project.ask("diagnostics", "{filePath: 'User.kt'}")).contains("missing");
    }
}
