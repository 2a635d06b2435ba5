package dev.deskhand.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RecordSchemaTest {
    enum Button {
        LEFT,
        RIGHT
    }

    record Shared(
            @Arg(min = 1, max = 120_000, orElse = "15000") int timeoutMs) {}

    record Place(@Arg int x, @Arg int y) {}

    record Sample(
            @Arg double x,
            @Arg(orElse = "left") Button button,
            @Arg(orElse = "false") boolean dryRun,
            @Arg(verbatim = true, max = 10) @Nullable String text,
            @Arg(min = 0) @Nullable String sessionId,
            @Arg @Nullable String app,
            @Arg(orElse = "[]") List<Integer> point,
            @Arg(orElse = "[]") List<String> keys,
            @Arg @Nullable Place place,
            @Inline Shared shared) {}

    private static Sample read(String json) {
        return RecordSchema.of(Sample.class).bind(Json.parse(json.replace('\'', '"')));
    }

    @Test
    void absentAndNullArgumentsTakeTheirDefaults() {
        assertThat(read("{'x':1.5,'button':null,'session_id':' '}"))
                .isEqualTo(new Sample(
                        1.5, Button.LEFT, false, null, null, null, List.of(), List.of(), null, new Shared(15000)));
    }

    @Test
    void slipsWhoseMeaningIsPlainAreAccepted() {
        assertThat(
                        read(
                                "{'x':'640','button':'RIGHT','dry_run':'true','point':'[500, 500]','keys':'[','timeout_ms':20.0,'place':'{\\'x\\':1,\\'y\\':2}'}"))
                .isEqualTo(new Sample(
                        640,
                        Button.RIGHT,
                        true,
                        null,
                        null,
                        null,
                        List.of(500, 500),
                        List.of("["),
                        new Place(1, 2),
                        new Shared(20)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1, 2]", " 640 ", "true", "null", ""})
    void textToTypeIsNeverReinterpreted(String text) {
        assertThat(read("{'x':1,'text':'" + text + "'}").text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                | x is required
            {'x':'wide'}                      | x must be a number, not a string; write it like 1
            {'x':1e999}                       | x is too large
            {'x':1,'timeout':5}               | timeout is not a known name; the nearest valid name is timeout_ms
            {'x':1,'sessionId':'a'}           | the nearest valid name is session_id
            {'x':1,'timeout_ms':0}            | timeout_ms is 0; give 1..120000
            {'x':1,'timeout_ms':1.5}          | give a whole number
            {'x':1,'button':'top'}            | use one of left, right
            {'x':1,'dry_run':1}               | dry_run must be true or false
            {'x':1,'point':'500 500'}         | point must be an array, not a string; write it like [1, 2]
            {'x':1,'point':[1,'a']}           | point.1 must be a number
            {'x':1,'place':{'x':1}}           | place.y is required
            {'x':1,'app':' '}                 | app is blank
            {'x':1,'text':1.50}               | text must be a string
            []                                | the input must be an object
            """)
    void aWrongArgumentIsNamedWithItsCure(String json, String message) {
        assertThatThrownBy(() -> read(json))
                .hasMessageStartingWith("invalid_arguments: ")
                .hasMessageContaining(message);
    }

    @Test
    void textThatIsRefusedIsNotEchoed() {
        assertThatThrownBy(() -> read("{'x':1,'text':'hunter2hunter2'}"))
                .hasMessageContaining("14 characters")
                .message()
                .doesNotContain("hunter");
    }

    @Test
    void theSchemaIsFlatAndRepeatsBoundsInWords() {
        JsonNode schema = RecordSchema.of(Sample.class).schema();
        assertThat(schema.path("required").toString()).isEqualTo("[\"x\"]");
        assertThat(schema.at("/properties/timeout_ms").toString())
                .isEqualTo(
                        "{\"type\":\"integer\",\"minimum\":1,\"maximum\":120000,\"description\":\"1..120000, default 15000\"}");
    }

    @Property(seed = "1", tries = 500)
    void anyValueIsReadOrRefusedAsAMismatch(@ForAll("names") String name, @ForAll("values") JsonNode value) {
        try {
            assertThat(RecordSchema.of(Sample.class)
                            .read(Json.object().put("x", 1).set(name, value)))
                    .isNotNull();
        } catch (SchemaMismatch mismatch) {
            assertThat(mismatch.path().getFirst()).isEqualTo(name);
        }
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of(RecordSchema.of(Sample.class).fields().stream()
                .map(SchemaField::name)
                .toList());
    }

    @Provide
    Arbitrary<JsonNode> values() {
        Arbitrary<Object> plain = Arbitraries.oneOf(
                Arbitraries.strings().withChars("[]{}\",:1.e-tru ").ofMaxLength(8),
                Arbitraries.doubles(),
                Arbitraries.bigIntegers(),
                Arbitraries.of(true, false));
        return Arbitraries.<Object>oneOf(plain, plain.list().ofMaxSize(3), plain.map(value -> Map.of("x", value)))
                .map(Json::tree);
    }
}
