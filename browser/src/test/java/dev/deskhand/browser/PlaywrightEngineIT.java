package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Chromium through Playwright: the same code that drives Firefox and WebKit. */
class PlaywrightEngineIT extends BrowserEngineContract {
    @Override
    String configuration() {
        return "browser: {driver: playwright}";
    }

    @Test
    void theDriverIsUnpackedIntoTheDataFolderWithOneNode() throws IOException {
        assertThat(user.show("<p>x").string("driver")).isEqualTo("playwright");
        try (Stream<Path> files = Files.walk(user.scratch.home().resolve(".local/share/deskhand/browser"), 2)) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("node")))
                    .hasSize(1);
        }
    }
}
