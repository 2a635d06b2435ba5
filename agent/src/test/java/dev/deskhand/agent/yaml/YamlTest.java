package dev.deskhand.agent.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlTest {
    private static final Path FILE = Path.of("a.yaml");

    @Test
    void anchorsAndMergesAreResolvedAndEveryValueKnowsItsLine() throws DocumentException {
        DocumentNode top = Yaml.parse(FILE, """
                base: &base
                  edit: false
                  read: true
                tools:
                  read: false
                  <<: *base
                list:
                  - 7
                  - at: 23:00
                    on: no
                    url: {env:HOOK}
                """);
        assertThat(top.at("tools").json()).isEqualTo(TestArguments.of("{read: false, edit: false}"));
        assertThat(top.at("list").json())
                .isEqualTo(TestArguments.of("[7, {at: '23:00', on: 'no', url: '{env:HOOK}'}]"));
        assertThat(top.at("tools").at("read").place()).isEqualTo("a.yaml line 5");
        assertThat(top.at("tools").at("edit").line()).isEqualTo(2);
        assertThat(top.at("list").at(1).at("on").line()).isEqualTo(10);
        assertThat(top.at("list").at(1).at("absent").line()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: 1~a: 2                 | line 2: "a" is written twice
            a: 1~b: "hunter2~         | line 3: it is not valid YAML
            a:~\t- hunter2            | line 2: it is not valid YAML
            a: 1~b:\u00A0c~d: 2        | line 2 has a no-break space
            - a                       | line 1: its top level is not keys
            a: &a [*a]                | nested over 64 deep
            a: 1~b: {x} hunter2       | line 2: it is not valid YAML
            """)
    void aBadFileIsRefusedWithItsLineAndWithoutItsContent(String text, String said) {
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Yaml.parse(FILE, text.replace('~', '\n')))
                .withMessageContaining(said)
                .withMessageNotContaining("hunter2");
    }

    @Test
    void aFileThatExpandsOrNestsWithoutEndIsRefused() {
        var bomb = new StringBuilder("k0: &k0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            bomb.append("k%1$d: &k%1$d [*k%2$d, *k%2$d]\n".formatted(i, i - 1));
        }
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Yaml.parse(FILE, bomb.toString()))
                .withMessageContaining("expands");
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Yaml.parse(FILE, "a: " + "[".repeat(5000) + "]".repeat(5000)))
                .withMessageContaining("nested");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,false", "windows-1252,false"})
    void aFileReadsTheSameHoweverItWasSaved(String charset, boolean marked, @TempDir Path folder)
            throws IOException, DocumentException {
        String text = (marked ? "\uFEFF" : "") + "name: Café\r\nprompt: |\r\n  one\r\n  two\r\n";
        Path file = Files.write(folder.resolve("r.yaml"), text.getBytes(Charset.forName(charset)));
        assertThat(Yaml.read(file).json()).isEqualTo(TestArguments.of("{name: 'Café', prompt: 'one\\ntwo\\n'}"));
    }

    @Test
    void frontMatterKeepsItsLinesAndIsOptional() throws DocumentException {
        MarkdownDocument page = MarkdownDocument.parse(FILE, "---\nname: a\npriority: 3\n---\nText\n---\nMore\n");
        assertThat(page.front().at("priority").line()).isEqualTo(3);
        assertThat(page.body()).isEqualTo("Text\n---\nMore");
        assertThat(MarkdownDocument.parse(FILE, "Text\n---\na: 1\n---\n")
                        .front()
                        .absent())
                .isTrue();
        assertThat(MarkdownDocument.parse(FILE, "---\n---\nText").body()).isEqualTo("Text");
    }

    @Property(seed = "9", tries = 300)
    void jsonReadsAsItself(@ForAll("texts") String key, @ForAll List<Integer> numbers, @ForAll("texts") String value)
            throws DocumentException {
        String json = Json.write(Map.of(key, List.of(numbers, value)));
        assertThat(Yaml.parse(FILE, json).json()).isEqualTo(Json.parse(json));
    }

    @Property(seed = "9", tries = 1000)
    void anyTextIsAMapOrRefusedWithACure(@ForAll("texts") String text) {
        try {
            assertThat(Yaml.parse(FILE, text).json().isObject()).isTrue();
            assertThat(MarkdownDocument.parse(FILE, "---\n" + text + "\n---\nend")
                            .body())
                    .endsWith("end");
        } catch (DocumentException unusable) {
            assertThat(unusable.finding().cure()).isNotBlank();
        }
    }

    @Property(seed = "9", tries = 200)
    void aVariablesValueIsPutInOnceAndAsItIs(@ForAll("texts") String value) {
        var environment = new Environment(Map.of("A", value + "{env:B}$1", "B", "no"));
        assertThat(EnvPlaceholders.fill("<{env:A}{env:C}>", environment)).isEqualTo("<" + value + "{env:B}$1{env:C}>");
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "a", "1", ": ", "- ", "\n", "  ", "\t", "&x ", "*x", "<<", "{", "}", "[", "]", ",", "\"", "'",
                        "|", "!", "%", "#", "?", "\\", "\\U", "é", "😀", "\u0001", "---", "1e99")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }
}
