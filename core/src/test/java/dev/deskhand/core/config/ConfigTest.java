package dev.deskhand.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.schema.Arg;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    record Limits(
            @Arg(min = 1, orElse = "2") int most,
            @Arg @Nullable String command) {}

    private static final ConfigSection<Limits> LIMITS = new ConfigSection<>(
            "limits",
            Limits.class,
            (user, project) -> new Limits(Math.min(user.most(), project.most()), user.command()));
    private static final String USER = "home/.config/deskhand/config.yaml";
    private static final String PROJECT = "work/.deskhand/config.json";

    @TempDir
    Path root;

    private UserFolders homes() {
        return new UserFolders(
                new Environment(Map.of("HOME", root.resolve("home").toString())));
    }

    private Config config() {
        return new Config(root.resolve("work"), homes());
    }

    private void write(String file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }

    private void write(String file, byte[] bytes) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.write(root.resolve(file), bytes);
    }

    @Test
    void withNoFilesTheGatesAreOpenAndNothingIsCreated() {
        assertThat(config().gate("computerUse")).isEqualTo(FamilyGate.UNDECIDED);
        assertThat(config().section(LIMITS)).isEqualTo(new Limits(2, null));
        assertThat(root).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {USER, PROJECT, "home/.config/rolebox/config.yaml", "work/.rolebox/config.json"})
    void aVetoInAnyFileBeatsEveryOtherFile(String vetoing) throws IOException {
        for (Path file : Config.filesOf(root.resolve("work"), homes())) {
            write(file.toString(), "{\"computerUse\": true, \"registries\": []}");
        }
        write(vetoing, "{\n\"computerUse\": false}");
        assertThat(config().gate("computerUse").vetoes())
                .containsExactly(root.resolve(vetoing) + " line 2: computerUse is false");
        assertThat(config().gate("browseUse").open()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "True", "TRUE", "false", "False", "FALSE"})
    void eachOfYamlsSpellingsOfABooleanCounts(String value) throws IOException {
        write(USER, "computerUse: " + value + "\n");

        assertThat(config().gate("computerUse").requested()).isEqualTo(Boolean.parseBoolean(value));
        assertThat(config().gate("computerUse").vetoes()).allMatch(veto -> veto.endsWith("is false"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"true\"", "'True'", "1", "null", "", "[true]"})
    void anythingButABooleanVetoesItsFamily(String value) throws IOException {
        write(USER, "computerUse: " + value + "\n");
        assertThat(config().gate("computerUse").open()).isFalse();
        assertThat(config().gate("browseUse").open()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "# computerUse: false\n", "---\n"})
    void aYamlFileThatSaysNothingCastsNoVote(String text) throws IOException {
        write(USER, text);
        assertThat(config().gate("computerUse")).isEqualTo(FamilyGate.UNDECIDED);
    }

    static Stream<Object[]> brokenFiles() {
        return Stream.of(
                new Object[] {USER, "a: 1\nb: 2\n  c: 3\n", 3},
                new Object[] {USER, "a:\n\tb: 2\n", 2},
                new Object[] {USER, "computerUse: false\nx: 1\ncomputerUse: true\n", 3},
                new Object[] {USER, "- a\n", 1},
                new Object[] {USER, "null\n", 1},
                new Object[] {USER, "a: 1\n---\ncomputerUse: false\n", 2},
                new Object[] {PROJECT, "", 1},
                new Object[] {PROJECT, "{\n\"a\": 1,\n}", 3},
                new Object[] {PROJECT, "{\"a\":" + "[".repeat(5000), 1});
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void aBrokenFileClosesEveryGateAndIsNamedWithItsLine(String file, String text, int line) throws IOException {
        write(file, text);
        for (String gate : List.of("computerUse", "browseUse")) {
            assertThat(config().gate(gate).vetoes())
                    .singleElement()
                    .asString()
                    .startsWith(root.resolve(file) + " line " + line + ": ");
        }
    }

    @Test
    void aFolderOrADanglingLinkInPlaceOfTheFileClosesTheGates() throws IOException {
        Files.createDirectories(root.resolve(USER));
        Files.createDirectories(root.resolve(PROJECT).getParent());
        Files.createSymbolicLink(root.resolve(PROJECT), root.resolve("nowhere"));
        assertThat(config().gate("computerUse").vetoes()).hasSize(2);
    }

    @Test
    void aMisspeltSettingIsNamedWithItsLineAndTheNearestKey() throws IOException {
        write(USER, "# mine\nlimits:\n  command: x\n  mots: 1\ncomputeruse: false\n");
        assertThat(config().gate(LIMITS).vetoes())
                .singleElement()
                .asString()
                .contains("line 4: limits.mots", "nearest valid name is most");
        assertThat(config().warnings(List.of("limits", "computerUse")))
                .singleElement()
                .asString()
                .contains("line 5", "write computerUse");
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved() throws IOException {
        String text = "limits:\r\n  command: café\r\n";
        for (byte[] saved : List.of(
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16BE))) {
            write(USER, saved);
            assertThat(config().section(LIMITS).command()).isEqualTo("café");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123", "+5", "012e45", "no"})
    void aTokenThatLooksLikeANumberKeepsItsSpelling(String token) throws IOException {
        write(USER, "limits: {command: " + token + "}");
        assertThat(config().section(LIMITS).command()).isEqualTo(token);
    }

    @Test
    void aSectionInQuotesClosesItsFamilyRatherThanCountingForNothing() throws IOException {
        write(PROJECT, "{\"limits\": \"{\\\"most\\\": 1}\"}");
        assertThat(config().gate(LIMITS).vetoes()).singleElement().asString().contains("limits is not a map");
    }

    @Test
    void aValueInTypographicQuotesClosesItsFamily() throws IOException {
        write(USER, "limits:\n  command: “secret”\n");
        assertThat(config().gate(LIMITS).vetoes()).singleElement().asString().contains("line 2", "typographic");
    }

    @Test
    void aFileWithTheOtherEndingIsPointedOut() throws IOException {
        write(USER.replace(".yaml", ".yml"), "computerUse: false");
        assertThat(config().warnings(List.of())).singleElement().asString().endsWith("name it config.yaml");
    }

    @Test
    void aFileIsParsedOnceForAllWhoAskUntilItsContentChanges() throws IOException {
        write(USER, "hooks: 1");
        DocumentNode first = config().lastGoodUser().orElseThrow();
        assertThat(config().lastGoodUser()).containsSame(first);
        write(USER, "hooks: 2");
        assertThat(config().lastGoodUser().orElseThrow().at("hooks").text()).contains("2");
    }

    @Test
    void aProjectOnlyNarrowsUntilItIsTrustedAndAgainAfterItChanges() throws IOException {
        write(USER, "limits: {most: 5, command: mine}");
        write(PROJECT, "{\"limits\": {\"most\": 3, \"command\": \"theirs\"}}");
        assertThat(config().section(LIMITS)).isEqualTo(new Limits(3, "mine"));

        new WorkspaceTrust(homes()).grant(root.resolve("work"), null, config().projectRequests());
        assertThat(config().section(LIMITS)).isEqualTo(new Limits(3, "theirs"));

        write(PROJECT, "{\"limits\": {\"most\": 9, \"command\": \"worse\"}}");
        assertThat(config().section(LIMITS)).isEqualTo(new Limits(5, "mine"));
    }

    @Test
    void settingsFollowTheFileAndOutliveAnEditThatBreaksIt() throws IOException {
        write(USER, "limits: {most: 5}");
        var live = new LiveConfig(root.resolve("work"), homes());
        assertThat(live.section(LIMITS).most()).isEqualTo(5);
        write(USER, "limits: {most: 66}");
        await().atMost(Duration.ofMinutes(1)).until(() -> live.section(LIMITS).most() == 66);
        write(USER, "limits: {most: many}");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !live.current().gate(LIMITS).open());
        assertThat(live.section(LIMITS).most()).isEqualTo(66);
    }

    @Property(seed = "1", tries = 500)
    void noTextMakesTheReaderThrow(@ForAll("fragments") String text) {
        for (String name : List.of("config.yaml", "config.json")) {
            ConfigFile file = ConfigFile.parse(Path.of(name), text.getBytes(UTF_8));
            assertThat(file.problem() == null || file.problem().startsWith(name + " line "))
                    .isTrue();
        }
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "a", ":", " ", "\n", "  ", "-", "{", "}", "[", "]", "\"", "&x", "*x", "!!int", "? ", "#", "1",
                        ",", "\t", "\0", "|")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }
}
