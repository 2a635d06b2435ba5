package dev.deskhand.agent.continuation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class MarkersAndVerdictTest {
    @Example
    void markersTakeArgumentsByPositionOrNameAndLeaveTablesAlone() {
        FunctionMarkers markers = FunctionMarkers.in(
                "|plan|tidy:a, b|x k=\"v w\" n=2| Go|on\r\n|name|age|", name -> !name.matches("name|age"));

        assertThat(markers.uses())
                .containsExactly(
                        new FunctionMarkers.Use("plan", List.of(), Map.of()),
                        new FunctionMarkers.Use("tidy", List.of("a", "b"), Map.of()),
                        new FunctionMarkers.Use("x", List.of(), Map.of("k", "v w", "n", "2")));
        assertThat(markers.rest()).isEqualTo("Go|on\r\n|name|age|");
    }

    @Property(seed = "9", tries = 500)
    void aMessageChangesOnlyWhereAFunctionIsSwitchedOn(
            @ForAll @Chars({'|', 'a', 'b', ':', '=', ' ', '"', ',', '\n'}) @StringLength(max = 30) String message) {
        FunctionMarkers markers = FunctionMarkers.in(message, "a"::equals);

        assertThat(markers.uses()).allMatch(use -> use.name().equals("a"));
        assertThat(markers.rest().equals(message)).isEqualTo(markers.uses().isEmpty());
    }

    @Property(seed = "9", tries = 300)
    void aVerdictIsFoundInAnyProse(@ForAll boolean advance, @ForAll String reply, @ForAll String prose) {
        String json = Json.write(Map.of("advance", advance, "replyText", reply));

        assertThat(CopilotVerdict.in(prose.replace("{", "{?") + json + prose))
                .contains(new CopilotVerdict(advance, reply));
    }
}
