package dev.deskhand.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class GoalInputsTest {
    private static Element field(String name, String description, ElementState... states) {
        return new Element(
                name + description, ElementRole.TEXT_FIELD, name, description, "", Set.of(states), null, List.of());
    }

    private static Optional<String> keyFor(Element field, Element other, String... keys) {
        var root = new Element("", ElementRole.APPLICATION, "", "", null, Set.of(), null, List.of(field, other));
        TreeListing listing = TreeListing.of(
                new ElementTree("app", 1, root, null, 0, Set.of()),
                ElementOutline.unpruned(root).entries(),
                false,
                Element::id,
                List.of());
        return new GoalInputs(Stream.of(keys).collect(Collectors.toMap(key -> key, _ -> "text")))
                .keyFor(field, listing);
    }

    @Test
    void aFieldTakesTheOneKeyThatMeetsTheFirstRule() {
        Element other = field("Other", "the zip");
        assertThat(keyFor(field("É-mail:", "your city"), other, "email", "city"))
                .contains("email");
        assertThat(keyFor(field("", "your city, or zip"), other, "city", "zip", "cit"))
                .contains("city");
        assertThat(keyFor(field("", "your city_name"), other, "city")).isEmpty();
        assertThat(keyFor(field("Key", "", ElementState.PASSWORD), other, "Pass word"))
                .contains("Pass word");
        assertThat(keyFor(field("Key", ""), other, "password")).isEmpty();
        assertThat(keyFor(field("", "your city", ElementState.SECRET), other, "city"))
                .isEmpty();
        assertThat(keyFor(field("", ""), other, "--")).isEmpty();
    }

    @Test
    void aShortInputIsHiddenAsAWordAndAFieldThatWasTypedIntoShowsNothingOfIt() {
        var inputs = new GoalInputs(Map.of("n", "42", "card", "4111222233334444"));
        assertThat(inputs.masked("42 of 1420")).isEqualTo("[input n] of 1420");
        var reformatted = new Element("id", ElementRole.TEXT_FIELD, "Card", "", "4111-2222", Set.of(), null, List.of());
        inputs.typed(reformatted, "card");
        assertThat(inputs.masked(reformatted).value()).isEqualTo("[input card] (changed by the program)");
    }

    @Property(seed = "8", tries = 200)
    void anEchoedInputIsHiddenWhateverItsCaseSpacingOrLength(
            @ForAll @AlphaChars @StringLength(min = 2, max = 150) String first,
            @ForAll @AlphaChars @StringLength(min = 2, max = 150) String second) {
        var inputs = new GoalInputs(Map.of("k", first + "\n(" + second));
        assertThat(inputs.masked("1 " + first.toUpperCase(Locale.ROOT) + " (" + second))
                .isEqualTo("1 [input k]");
    }
}
