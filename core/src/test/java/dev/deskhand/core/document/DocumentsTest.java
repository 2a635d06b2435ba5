package dev.deskhand.core.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;

class DocumentsTest {
    private static final Path FILE = Path.of("a.yaml");

    @Test
    void anchorsAndMergesAreResolvedAndEveryValueKnowsItsLine() throws DocumentException {
        DocumentNode top = Documents.yaml(FILE, """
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
        assertThat(top.at("tools").json()).isEqualTo(json("{read: false, edit: false}"));
        assertThat(top.at("list").json()).isEqualTo(json("[7, {at: '23:00', on: 'no', url: '{env:HOOK}'}]"));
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
            a: 1~b: [*hunter2]        | line 2: a value starts with *
            a: 1~b: !hunter2          | line 2: a value starts with ! or &
            a: 1~b: !!hunter2         | line 2: a value starts with ! or &
            a: 1~b: &hunter2          | line 2: a value starts with ! or &
            a:~\u00A0\u00A0b: 1       | line 2: a no-break space stands
            a:~  -\u00A0hunter2       | line 2: a no-break space stands
            a: &a x~b: {<<: *a}       | line 2: << merges something that is not a map
            """)
    void aBadFileIsRefusedWithItsLineAndWithoutItsContent(String text, String said) {
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Documents.yaml(FILE, text.replace('~', '\n')).requireMap())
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
                .isThrownBy(() -> Documents.yaml(FILE, bomb.toString()))
                .withMessageContaining("expands");
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Documents.yaml(FILE, "a: " + "[".repeat(5000) + "]".repeat(5000)))
                .withMessageContaining("nested");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true", "UTF-8,false"})
    void aFileReadsTheSameHoweverItWasSaved(String charset, boolean marked, @TempDir Path folder)
            throws IOException, DocumentException {
        String text = (marked ? "\uFEFF" : "") + "name: Café\r\nprompt: |\r\n  one\r\n  two\r\n";
        Path file = Files.write(folder.resolve("r.yaml"), text.getBytes(Charset.forName(charset)));
        assertThat(Documents.read(file).json()).isEqualTo(json("{name: 'Café', prompt: 'one\\ntwo\\n'}"));
    }

    @ParameterizedTest
    @CsvSource({"windows-1252,2", "UTF-16LE,1", "UTF-16BE,1"})
    void aFileThatDoesNotSayItsEncodingMustBeUtf8(String charset, int line, @TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("r.yaml"), "a: 1\nname: Café\n".getBytes(Charset.forName(charset)));
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Documents.text(file))
                .withMessage("%s line %d: it is not UTF-8", file, line);
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Documents.read(file))
                .withMessageEndingWith("it is not UTF-8");
    }

    @Test
    void jsonKnowsItsLinesAndHonoursAByteOrderMark() throws DocumentException {
        String text = "\uFEFF{\r\n\"a\":\r\n [1,\r\n {\"b\": \"é\"}]}";
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            DocumentNode list = Documents.json(FILE, text.getBytes(charset)).at("a");
            assertThat(list.line()).isEqualTo(2);
            assertThat(list.scalars().map(value -> value.line() + " " + value.json()))
                    .containsExactly("3 1", "4 \"é\"");
        }
        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> Documents.json(FILE, text.substring(1).getBytes(StandardCharsets.ISO_8859_1)))
                .withMessage("a.yaml line 4: it is not UTF-8");
    }

    record Part(
            @Arg String name, @Arg(min = 1, orElse = "3") int size, DocumentNode extra) {}

    record Whole(
            @Arg(orElse = "[]") List<Part> parts,
            @Arg(orElse = "true") boolean enabled) {}

    @Test
    void bindingReportsEachMistakeAtItsLineAndKeepsTheRest() throws DocumentException {
        var findings = new ArrayList<DoctorFinding>();
        Whole whole = Documents.yaml(FILE, """
                enabled: perhaps
                parts:
                  - size: 2
                  - name: 007
                    size: 0
                    extra: [any]
                  - {name: 1.50, sise: 4}
                """).bind(Whole.class, findings::add).orElseThrow();

        assertThat(whole.enabled()).isTrue();
        assertThat(whole.parts().stream()
                        .map(part -> part.name() + " " + part.size() + " "
                                + part.extra().line()))
                .containsExactly("007 3 6", "1.50 3 7");
        assertThat(findings.stream().map(found -> found.level() + " " + found.subject() + ": " + found.detail()))
                .containsExactly(
                        "BROKEN a.yaml line 3: parts.0.name is required",
                        "BROKEN a.yaml line 5: parts.1.size is 0",
                        "LIMITED a.yaml line 7: \"sise\" is not a known key and has no effect",
                        "BROKEN a.yaml line 1: enabled must be true or false, not a string");
    }

    @Test
    void jsonInQuotesIsNotBoundAsAMap() throws DocumentException {
        var findings = new ArrayList<DoctorFinding>();
        assertThat(Documents.yaml(FILE, "a: '{\"enabled\": false}'").at("a").bind(Whole.class, findings::add))
                .isEmpty();
        assertThat(findings).map(DoctorFinding::detail).containsExactly("a is not a map");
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
        assertThat(Documents.yaml(FILE, json).json()).isEqualTo(Json.parse(json));
        assertThat(Documents.json(FILE, json.getBytes(StandardCharsets.UTF_8)).json())
                .isEqualTo(Json.parse(json));
    }

    @Property(seed = "9", tries = 1000)
    void anyTextIsAMapOrRefusedWithACure(@ForAll("texts") String text) {
        try {
            assertThat(Documents.yaml(FILE, text).requireMap().json().isObject())
                    .isTrue();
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

    private static JsonNode json(String text) {
        return Json.MAPPER
                .reader()
                .withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
                .readTree(text);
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
