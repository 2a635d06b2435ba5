package dev.deskhand.flows.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.ToolTraits.Surface;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowFileTest {
    private static final String FLOW = """
            version: 1
            inputs:
              city: Zürich
              pin:
            steps:
              - computer_type:
                  text: 007
              - computer_key: {keys: [enter], timeout_ms: 500}
              - check:
                  selector: "*[name='${city}']"
            """;

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-8,false"})
    void aFileSavedOnWindowsReadsTheSame(String charset, boolean marked, @TempDir Path folder) throws IOException {
        String text = (marked ? "\uFEFF" : "") + FLOW.replace("\n", "\r\n");
        Path file = Files.write(folder.resolve("f.yaml"), text.getBytes(Charset.forName(charset)));
        assertThat(FlowReader.read(file)).isEqualTo(FlowReader.parse("f.yaml", FLOW));
    }

    @Test
    void aFileInAWesternCodePageIsRefusedRatherThanGuessed(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("f.yaml"), FLOW.getBytes(Charset.forName("windows-1252")));
        assertThatThrownBy(() -> FlowReader.read(file))
                .hasMessageContaining("f.yaml line 3: it is not UTF-8; save it as UTF-8");
    }

    @Test
    void aNoBreakSpaceThatBreaksTheFileIsNamed() {
        assertThatThrownBy(() -> FlowReader.parse("f.yaml", FLOW.replace("version: ", "version:\u00A0")))
                .hasMessageContaining("no-break space");
    }

    @Test
    void whatAPersonWritesWithoutQuotesKeepsItsSpelling() {
        Flow flow = FlowReader.parse("f.yaml", FLOW.replace("Zürich", "1.50"));
        assertThat(flow.inputs())
                .containsExactly(Map.entry("city", Optional.of("1.50")), Map.entry("pin", Optional.empty()));
        assertThat(flow.steps().getFirst().arguments()).isEqualTo(TestArguments.of("{text: '007'}"));
        assertThat(flow.steps()).extracting(Flow.Entry::line).containsExactly(6, 8, 9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            version: 1         | version: 2          | line 1: version 2 is newer
            version: 1         | # none              | line 2: the file has no version
            inputs:            | input:              | line 2: "input" is not a known key; the nearest is inputs
            `  pin:`           | `  city: again`     | line 4: "city" is written twice
            `      text: 007`  | `    text: 007`     | line 7: a step names exactly one tool
            `      text: 007`  | `\ttext: 007`       | line 7: it is not valid YAML
            007                | a\u0001b            | line 7: it holds the character U+0001
            ${city}            | ${cty}              | line 10: ${cty} is not under inputs; the nearest is city
            "*[name='${city}']"| *[name='x']         | line 10: it is not valid YAML
            Zürich             | “Zürich”            | line 3: the text is in typographic quotes
            [enter]            | &a [*a]             | line 8: it is nested over
            """)
    void aSlipIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> FlowReader.parse("f.yaml", FLOW.replace(right, wrong)))
                .hasMessageContaining("f.yaml " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DESKTOP | selector   | button[name='${v}']       | a'], *[x    | button[name='a''], *[x']
            PAGE    | target     | role=link[name="${v}"s]   | a"b         | role=link[name="a\\"b"s]
            PAGE    | url        | http://h/?q=${v}          | a&b c       | http://h/?q=a%26b%20c
            PAGE    | expression | f(${v})                   | ");g("      | f("\\");g(\\"")
            PAGE    | text       | $${v} $$${v}              | ${v}        | ${v} $${v}
            """)
    void anInputStaysAValueWhereverItIsPut(Surface surface, String key, String written, String value, String filled) {
        assertThat(InputPlaceholders.filled(surface, Json.object().put(key, written), Map.of("v", value))
                        .path(key)
                        .asString())
                .isEqualTo(filled);
    }

    @Test
    void aSecretIsInNoPartOfTheFile() {
        String text = new FlowWriter(List.of(
                        FlowStep.of("browse_type", Json.object().put("text", "open sesame"))
                                .typing("text", "Hint", true),
                        FlowStep.of("browse_type", Json.object().put("text", "open sesame"))
                                .typing("text", "Pass", false),
                        FlowStep.of("browse_wait", Json.object().put("url", "/in?p=open+sesame")),
                        FlowStep.of("check", Json.object().put("selector", "*[name='was open sesame']"))))
                .text();
        assertThat(text).doesNotContain("sesame");
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                        Arbitraries.of(
                                "$", "{", "}", "${a}", "\"", "'", "\\", "\n", "\r", " #", ": ", "true", "null", "007",
                                "😀", "\uFEFF", "\uFFFF", "\u0085", "abc"),
                        Arbitraries.strings().ofMaxLength(3))
                .list()
                .ofMaxSize(8)
                .map(parts -> Texts.wellFormed(String.join("", parts)));
    }

    @Property(seed = "8", tries = 500)
    void whateverIsRecordedIsReadBackExactly(
            @ForAll("texts") String typed, @ForAll("texts") String label, @ForAll("texts") String title) {
        List<FlowStep> steps = List.of(
                FlowStep.of("computer_type", Json.object().put("text", typed))
                        .typing("text", label, true)
                        .remarking(label),
                FlowStep.of(
                        "computer_focus",
                        Json.object()
                                .set("window", Json.object().put("app", label).put("title", title))));
        Flow flow = FlowReader.parse("f.yaml", new FlowWriter(steps).text());
        var inputs = new HashMap<String, String>();
        flow.inputs().forEach((name, usual) -> inputs.put(name, usual.orElseThrow()));
        assertThat(flow.steps().stream()
                        .map(step -> InputPlaceholders.filled(Surface.DESKTOP, step.arguments(), inputs)))
                .containsExactlyElementsOf(
                        steps.stream().map(FlowStep::arguments).toList());
    }

    @Property(seed = "8", tries = 500)
    void anyEditGivesAFlowOrALine(@ForAll int place, @ForAll("texts") String edit) {
        int at = Math.floorMod(place, FLOW.length());
        try {
            assertThat(FlowReader.parse("f.yaml", FLOW.substring(0, at) + edit + FLOW.substring(at + 1))
                            .steps())
                    .isNotEmpty();
        } catch (Failure failure) {
            assertThat(failure.reason()).matches("(?s)f.yaml line \\d+: .*");
        }
    }
}
