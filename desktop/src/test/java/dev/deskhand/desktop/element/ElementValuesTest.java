package dev.deskhand.desktop.element;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1,50 cm   | 1.5   | true
        $1,200.00 | 1200  | true
        −3°       | -3    | true
        2.00″     | 2 cm  | false
        15        | 1.5   | false
        mm        | 0     | false
        """)
    void aNumberIsKnownInTheFormThatAProgramShows(String shown, String given, boolean same) {
        assertThat(ElementValues.sameQuantity(shown, given)).isEqualTo(same);
    }

    @ParameterizedTest
    @CsvSource({"5 / 8, true", "5 of 8, true", "5 000, false", "55 / 80, false"})
    void aSpinFieldMayAddATotalToItsNumber(String shown, boolean held) {
        var field = new Element("page", ElementRole.SPIN_BUTTON, "", "", shown, Set.of(), null, List.of());
        assertThat(ElementValues.holds(field, shown, "5")).isEqualTo(held);
    }

    @Property(seed = "5", tries = 200)
    void aFormattedNumberEqualsItselfAndNotItsNeighbour(@ForAll @IntRange(min = -99_999, max = 99_999) int hundredths) {
        String shown = String.format(Locale.GERMANY, "%.2f pt", hundredths / 100.0);
        assertThat(ElementValues.sameQuantity(shown, Double.toString(hundredths / 100.0)))
                .isTrue();
        assertThat(ElementValues.sameQuantity(shown, Double.toString((hundredths + 1) / 100.0)))
                .isFalse();
    }
}
