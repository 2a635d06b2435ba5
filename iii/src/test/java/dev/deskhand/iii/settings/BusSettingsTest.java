package dev.deskhand.iii.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusSettingsTest {
    @ParameterizedTest
    @CsvSource({"false,false", "False,false", "FALSE,false", "True,true"})
    void aFileMaySpellABooleanAsYamlAllows(String written, boolean meant, @TempDir Path folder) {
        Path file = ScratchUser.write(folder.resolve("c.yaml"), "computer:\n  sandbox_network: " + written);
        assertThat(BusSettings.ofFile(file).values().required("sandbox_network").booleanValue())
                .isEqualTo(meant);
    }
}
