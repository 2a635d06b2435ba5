package dev.deskhand.desktop.selector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LocatorTest {
    private static Element element(String id, Role role, String name, Element... children) {
        return new Element(id, role, name, "", null, Set.of(State.VISIBLE), null, List.of(children));
    }

    @Test
    void likeElementsAreToldApartByWhatIsAroundThem() {
        Element wanted = element("b", Role.BUTTON, "OK");
        Element root = element(
                "",
                Role.APPLICATION,
                "",
                element("1", Role.WINDOW, "Main", element("a", Role.BUTTON, "OK")),
                element("2", Role.DIALOG, "It's you?", wanted));
        assertThat(Locator.of(wanted, root)).isEqualTo("dialog[name=\"It's you?\"] button[name='OK']");
    }

    @Property(seed = "8", tries = 200)
    void everyElementGetsASelectorThatMatchesItAlone(
            @ForAll @Size(min = 1, max = 6)
                    List<@Chars({'a', '\'', '"', ']', ',', ' '}) @StringLength(max = 90) String> names) {
        Element[] buttons = IntStream.range(0, names.size())
                .mapToObj(i -> element("b" + i, Role.BUTTON, names.get(i)))
                .toArray(Element[]::new);
        Element root = element("", Role.APPLICATION, "", element("w", Role.WINDOW, names.getLast(), buttons));
        for (Element button : buttons) {
            assertThat(Selector.parse(Locator.of(button, root)).matches(root))
                    .extracting(Selector.Match::element)
                    .containsExactly(button);
        }
    }
}
