package dev.deskhand.iii.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class BusSettingsTest {
    @ParameterizedTest
    @CsvSource({"false,false", "False,false", "FALSE,false", "True,true"})
    void aFileMaySpellABooleanAsYamlAllows(String written, boolean meant, @TempDir Path folder) {
        Path file = ScratchUser.write(folder.resolve("c.yaml"), "computer:\n  sandbox_network: " + written);
        assertThat(BusSettings.ofFile(file).values().required("sandbox_network").booleanValue())
                .isEqualTo(meant);
    }

    @Test
    void numbersAreBroughtWithinBoundsAndOnlyGivenOrUsualKeysAreStored() {
        ObjectNode values = BusSettings.of(
                        Json.parse(
                                "{\"screencast_fps\": 0, \"idle_stop_ms\": 9223372036854775807, \"sandbox_cpus\": 5000, \"x\": 1}"))
                .values();

        assertThat(Stream.of(
                                "screencast_fps",
                                "idle_stop_ms",
                                "sandbox_cpus",
                                "max_sessions",
                                "default_endpoint",
                                "sandbox_memory_mb",
                                "x")
                        .map(key -> values.path(key).toString()))
                .containsExactly("1", Long.toString(1L << 50), "1024", "2", "\"\"", "", "");
    }
}
