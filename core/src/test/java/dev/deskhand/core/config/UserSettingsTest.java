package dev.deskhand.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.document.YamlEditor;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserSettingsTest {
    record Box(
            @Arg(min = 1, max = 99, orElse = "15") int rate,
            @Arg(min = 0) @Nullable String name) {}

    private static final ConfigSection<Box> BOX = ConfigSection.trustedOnly("box", Box.class);

    @TempDir
    Path folder;

    private UserSettings settings() {
        return new UserSettings(new UserFolders(new Environment(Map.of("DESKHAND_CONFIG_DIR", folder.toString()))));
    }

    private Path file() {
        return folder.resolve("config.yaml");
    }

    private void setRate(int rate) {
        settings().change(BOX, Json.object().put("rate", rate));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
        `# only a note`                            ! `# only a note/box:/  rate: 7/`
        `# 😀/box: # mine/  rate: 3  # why/z: 1/`  ! `# 😀/box: # mine/  rate: 7  # why/z: 1/`
        `box:/    name: a # n//# next/z: 1`        ! `box:/    name: a # n/    rate: 7//# next/z: 1`
        `box:/  name: a`                           ! `box:/  name: a/  rate: 7/`
        `box: # empty/z: 1/`                       ! `box: # empty/  rate: 7/z: 1/`
        `box:`                                     ! `box:/  rate: 7/`
        `box: ~ # none/`                           ! `box: {rate: 7} # none/`
        `box:/  rate: # later/  name: a/`          ! `box:/  rate: 7 # later/  name: a/`
        `box: {name: a} # flow/`                   ! `box: {rate: 7, name: a} # flow/`
        `box: {}/`                                 ! `box: {rate: 7}/`
        `{"z": 1}`                                 ! `{box: {rate: 7}, "z": 1}`
        `---/z:/  rate: 1/`                        ! `---/z:/  rate: 1/box:/  rate: 7/`
        `box:/  name: |/    two/    lines/z: 1/`   ! `box:/  rate: 7/  name: |/    two/    lines/z: 1/`
        """)
    void onlyTheValueChangesHoweverTheFileIsLaidOut(String before, String after) throws IOException {
        Files.writeString(file(), before.replace('/', '\n'));
        setRate(7);
        assertThat(Files.readString(file())).isEqualTo(after.replace('/', '\n'));
    }

    @Test
    void aMissingFileIsMade() throws IOException {
        setRate(7);
        assertThat(Files.readString(file())).isEqualTo("box:\n  rate: 7\n");
    }

    @Test
    void aFileSavedOnWindowsKeepsItsEncodingAndLineEnds() throws IOException {
        Files.writeString(file(), "\uFEFF# é\r\nbox:\r\n  name: a\r\n", StandardCharsets.UTF_16LE);
        setRate(7);
        assertThat(Files.readString(file(), StandardCharsets.UTF_16LE))
                .isEqualTo("\uFEFF# é\r\nbox:\r\n  name: a\r\n  rate: 7\r\n");
    }

    @Test
    void aLinkedFileStaysLinkedAndKeepsItsMode() throws IOException {
        Path real = Files.writeString(folder.resolve("dotfile"), "box:\n  rate: 3\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(file(), real);
        setRate(7);
        assertThat(file()).isSymbolicLink();
        assertThat(real).hasContent("box:\n  rate: 7\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void nullRestoresTheDefault() {
        setRate(7);
        settings().change(BOX, Json.object().putNull("rate"));
        assertThat(settings().written(BOX).isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
        `box:/  rate: 3/`             ! 100 ! rate is 100
        `box: [/`                     ! 7   ! not valid YAML
        `box:/  rate: &r 3/z: *r/`    ! 7   ! cannot be changed safely
        """)
    void aRefusedChangeLeavesTheFileAlone(String before, int rate, String why) throws IOException {
        String text = before.replace('/', '\n');
        Files.writeString(file(), text);
        assertThatThrownBy(() -> setRate(rate)).isInstanceOf(Failure.class).hasMessageContaining(why);
        assertThat(Files.readString(file())).isEqualTo(text);
    }

    @Property(tries = 300, seed = "4")
    void anyTextStaysOneValue(@ForAll String name) throws DocumentException {
        String value = Texts.wellFormed(name);
        Path file = Path.of("config.yaml");
        byte[] before = "# a\nbox:\n  name: x # b\nz: 1\n".getBytes(StandardCharsets.UTF_8);
        byte[] after = YamlEditor.set(file, before, "box", "name", Json.tree(value));
        assertThat(Documents.yaml(file, after).json())
                .isEqualTo(Json.tree(Map.of("box", Map.of("name", value), "z", 1)));
        assertThat(new String(after, StandardCharsets.UTF_8))
                .startsWith("# a\n")
                .endsWith(" # b\nz: 1\n");
    }
}
