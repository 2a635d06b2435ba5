package dev.deskhand.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedOutputTest {
    private final OutputFolders outputs = new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES);

    @TempDir
    private Path workspace;

    @Test
    void onlyWhatDeskhandWroteIsReplacedUnasked() throws IOException {
        save("first", false);
        Path file = save("second", false);
        assertThat(file).hasContent("second");

        Files.writeString(file, "retouched by the user");

        assertThatThrownBy(() -> save("third", false)).hasMessageContaining("overwrite: true");
        assertThat(file).hasContent("retouched by the user");
        assertThat(save("fourth", true)).hasContent("fourth");
    }

    private Path save(String content, boolean overwrite) {
        return NamedOutput.at(workspace, "logo.png", List.of(".png"), overwrite).save(outputs, content.getBytes(UTF_8));
    }
}
