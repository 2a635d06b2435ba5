package dev.deskhand.app.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.TestArguments;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import tools.jackson.databind.node.ObjectNode;

class HooksFormatTest {
    @Property(seed = "9", tries = 200)
    void anyLayoutOfHooksTakesOursAndGivesThemUp(@ForAll("layouts") String text) {
        var format = new HooksFormat();
        var entry = (ObjectNode) TestArguments.of("{Stop: {hooks: [{statusMessage: 'Deskhand'}]}}");
        String with = format.put(text, entry);
        String without = format.remove(with, Set.of());

        assertThat(format.entryIn(format.parse(with))).isEqualTo(entry);
        assertThat(format.entryIn(format.parse(without)).isMissingNode()).isTrue();
        assertThat(format.restOf(format.parse(without))).isEqualTo(format.restOf(format.parse(text)));
    }

    @Provide
    Arbitrary<String> layouts() {
        Arbitrary<List<String>> gaps =
                Arbitraries.of("", " ", "\n", " // ],\n", "/* [ */").list().ofSize(5);
        return gaps.flatMap(gap -> Arbitraries.of("", "{}", "{\"a\":[1]},{}", "{},")
                .map(items -> "{%s\"hooks\":{%s\"Stop\":[%s%s%s]%s}}"
                        .formatted(gap.get(0), gap.get(1), gap.get(2), items, gap.get(3), gap.get(4))));
    }
}
