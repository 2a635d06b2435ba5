package dev.deskhand.app.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ToolsPageTest {
    @Test
    void theToolsPageSaysWhatTheDeclarationsSay() throws IOException {
        Path page = SourceTree.root().resolve("docs/tools.md");
        try (var product = new AssembledProduct()) {
            String current = ToolsPage.of(product.toolbox().families());
            if (System.getProperty("updateDocs") != null) {
                ScratchUser.write(page, current);
            }
            assertThat(Files.readString(page).equals(current))
                    .as("docs/tools.md is current; if not, run scripts/test --unit -DupdateDocs")
                    .isTrue();
        }
    }
}
