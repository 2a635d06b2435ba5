package dev.deskhand.app.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Utf8;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HostFileTest {
    private static final List<String> COMMAND = List.of("/opt/a \"b\" \\é/deskhand", "mcp", "--shared");
    private static final List<String> MOVED = List.of("/new/deskhand", "mcp", "--shared", "--sandbox");

    @ParameterizedTest
    @EnumSource(InstallTarget.class)
    void aNewFileIsMadeForItsOwnerAloneAndASecondInstallChangesNothing(InstallTarget host) throws IOException {
        try (var scratch = new ScratchUser()) {
            var file = new HostFile(host, scratch.environment());
            assertThat(file.removing().isEmpty()).isTrue();
            file.installing(COMMAND, false).apply();

            assertThat(file.path())
                    .startsWith(scratch.home())
                    .content(UTF_8)
                    .contains(Json.write(COMMAND.getFirst()), "--shared");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.path())))
                    .isEqualTo("rw-------");
            assertThat(new HostFile(host, scratch.environment())
                            .installing(COMMAND, false)
                            .isEmpty())
                    .isTrue();
        }
    }

    @Property(seed = "1", tries = 150)
    void tomlComesBackByteForByte(@ForAll("toml") String text, @ForAll Saved saved) throws IOException {
        assertRoundTrip(InstallTarget.CODEX, saved.bytesOf(text));
    }

    @Property(seed = "1", tries = 150)
    void jsonWithCommentsComesBackByteForByte(@ForAll("json") String text, @ForAll Saved saved) throws IOException {
        assertRoundTrip(InstallTarget.CURSOR, saved.bytesOf(text));
    }

    @Property(seed = "1", tries = 100)
    void yamlComesBackByteForByte(@ForAll("yaml") String text, @ForAll Saved saved) throws IOException {
        assertRoundTrip(InstallTarget.DSH, saved.bytesOf(text));
    }

    @Test
    void whatTheUserAddedToOurEntryStaysWhenTheCommandChanges() throws IOException {
        String toml = edit(InstallTarget.CODEX, """
                [mcp_servers."deskhand"] # mine
                command = "old"
                args = [
                  "mcp",
                ]
                env_vars = ["MINE"]
                default_tools_approval_mode = "prompt" # careful
                [mcp_servers.deskhand.env]
                A = "1"
                """, file -> file.installing(MOVED, false))
                .after();
        assertThat(toml)
                .contains("# mine", "/new/deskhand", "[\"MINE\", \"DISPLAY\"", "\"prompt\" # careful", "A = \"1\"")
                .doesNotContain("old");
        HostFileChange json = edit(InstallTarget.PI, """
                {"mcpServers": {"deskhand": {
                  "exposure": "deferred", // mine
                  "command": "old",
                  "args": []
                }}}""", file -> file.installing(MOVED, false));
        assertThat(json.after()).contains("\"deferred\", // mine");
        assertThat(json.lines())
                .hasSize(4)
                .contains("-   \"command\": \"old\",", "+   \"command\": \"/new/deskhand\",");
    }

    @Test
    void anEntryThatWasWrittenByHandIsRemovedWithItsComma() throws IOException {
        assertThat(edit(
                                InstallTarget.CURSOR,
                                "{\"mcpServers\": {\"a\": 1, // a,\n \"deskhand\": {}}}",
                                HostFile::removing)
                        .after())
                .isEqualTo("{\"mcpServers\": {\"a\": 1 // a,\n }}");
        assertThat(edit(
                                InstallTarget.CODEX,
                                "[mcp_servers]\ndeskhand = { command = 'x' }\na.command = 'y'\n",
                                HostFile::removing)
                        .after())
                .isEqualTo("[mcp_servers]\na.command = 'y'\n");
    }

    @Test
    void theShownChangeHoldsNoneOfTheUsersSecrets() throws IOException {
        String text = "{\"apiKey\":\"sk-secret-one\",\"mcpServers\":{\"other\":{\"env\":{\"KEY\":\"sk-secret-two\"}}}}";
        assertThat(String.join(
                        "\n",
                        edit(InstallTarget.CLAUDE_CODE, text, file -> file.installing(COMMAND, false))
                                .lines()))
                .contains("\"deskhand\"")
                .doesNotContain("sk-");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CODEX  | model =                     | syntax error
            CODEX  | mcp_servers = { a = {} }    | by hand: [mcp_servers.deskhand]
            CURSOR | {"a": 1, "a": 2}            | repeated key
            CURSOR | [1]                         | does not look like
            CURSOR | {"mcpServers": 3, "a": {}   | near line 1
            DSH    | a: b                        | does not look like
            DSH    | [{id: a, disabled: true}]   | by hand
            """)
    void aFileThatCannotBeEditedSafelyIsRefused(InstallTarget host, String text, String why) {
        assertThatThrownBy(() -> edit(host, text, file -> file.installing(COMMAND, false)))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(why)
                .hasMessageContaining("left as it is");
    }

    @Test
    void aLinkedFileStaysLinkedAndKeepsItsMode() throws IOException {
        try (var scratch = new ScratchUser()) {
            Path real = ScratchUser.write(scratch.root().resolve("dotfiles/claude.json"), "{}");
            Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
            Path link = Files.createSymbolicLink(InstallTarget.CLAUDE_CODE.file(scratch.environment()), real);
            var file = new HostFile(InstallTarget.CLAUDE_CODE, scratch.environment());
            file.installing(COMMAND, false).apply();
            assertThat(link).isSymbolicLink();
            assertThat(real).content(UTF_8).contains("deskhand");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                    .isEqualTo("rw-r-----");
        }
    }

    @Test
    void aFileThatIsNotUtf8IsLeftAlone() throws IOException {
        try (var scratch = new ScratchUser()) {
            Path path = ScratchUser.write(InstallTarget.CURSOR.file(scratch.environment()), "");
            Files.writeString(path, "{\n\"theme\": \"grün\"}", ISO_8859_1);
            assertThatThrownBy(() -> new HostFile(InstallTarget.CURSOR, scratch.environment()))
                    .hasMessageContaining(path + " line 2 is not UTF-8, so it was left as it is; save it as UTF-8");
        }
    }

    /** How editors save a file. */
    enum Saved {
        PLAIN,
        NO_LAST_NEWLINE,
        BOM_AND_CRLF;

        byte[] bytesOf(String text) {
            return switch (this) {
                case PLAIN -> text.getBytes(UTF_8);
                case NO_LAST_NEWLINE -> text.stripTrailing().getBytes(UTF_8);
                case BOM_AND_CRLF -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8);
            };
        }
    }

    @Provide
    Arbitrary<String> toml() {
        return some(
                "# é [mcp_servers.deskhand]\n",
                "\n",
                "model = 'a' # b\n",
                "note = \"\"\"\n[mcp_servers.deskhand]\ncommand = 1\n\"\"\"\n",
                "list = [\n  [1],\n  # c\n  [2],\n]\n",
                "[mcp_servers.other]\ncommand = \"x\"\n",
                "[mcp_servers.deskhand2]\n",
                "[[rows]]\nwhen = 2020-01-01\n",
                "[projects.\"/a.b\"]\n");
    }

    @Provide
    Arbitrary<String> json() {
        Arbitrary<String> gap = Arbitraries.of("", " ", "\n\t", " // }, é\n", "/* \"deskhand\": { */");
        Arbitrary<String> servers = Combinators.combine(gap, gap, Arbitraries.of("", ","))
                .as((before, after, comma) ->
                        "\"mcpServers\": {" + before + "\"other\": {\"url\": \"http://a//b\"}" + comma + after + "}");
        return Combinators.combine(
                        gap,
                        gap,
                        some("\"n\": -1.50,", "\"s\": \"\\\"{\",", "\"in\": {\"mcpServers\": {}},\n"),
                        Arbitraries.oneOf(servers, Arbitraries.just("\"z\": null")))
                .as((top, inside, members, last) -> top + "{" + inside + members + last + inside + "}\n");
    }

    @Provide
    Arbitrary<String> yaml() {
        return Arbitraries.oneOf(
                Arbitraries.of("[]\n", "# patches\n[]\n"),
                some(
                                "# é\n",
                                "\n",
                                "- id: a\n  config:\n    text: |\n      - insert: x\n",
                                "- insert:\n  - id: b\n    on: !!js a.b\n")
                        .map(items -> items + "- {id: c, disabled: true}\n# end\n"));
    }

    private static Arbitrary<String> some(String... parts) {
        return Arbitraries.of(parts)
                .list()
                .uniqueElements()
                .ofMaxSize(parts.length)
                .map(list -> String.join("", list));
    }

    private static void assertRoundTrip(InstallTarget host, byte[] original) throws IOException {
        try (var scratch = new ScratchUser()) {
            Path path = Files.write(ScratchUser.write(host.file(scratch.environment()), ""), original);
            for (List<String> command : List.of(COMMAND, MOVED)) {
                var file = new HostFile(host, scratch.environment());
                file.installing(command, false).apply();
                String text = Utf8.read(path);
                assertThat(text).contains(Json.write(command.getFirst()));
                assertThat(text.contains("\r\n") ? text.replace("\r\n", "") : "")
                        .doesNotContain("\n");
            }
            var file = new HostFile(host, scratch.environment());
            file.removing().apply();
            assertThat(new String(Files.readAllBytes(path), ISO_8859_1)).isEqualTo(new String(original, ISO_8859_1));
        }
    }

    private static HostFileChange edit(InstallTarget host, String text, Function<HostFile, HostFileChange> change)
            throws IOException {
        try (var scratch = new ScratchUser()) {
            ScratchUser.write(host.file(scratch.environment()), text);
            return change.apply(new HostFile(host, scratch.environment()));
        }
    }
}
