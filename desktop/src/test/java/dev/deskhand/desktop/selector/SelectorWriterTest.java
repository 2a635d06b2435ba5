package dev.deskhand.desktop.selector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SelectorWriterTest {
    private static Element element(String id, ElementRole role, String name, Element... children) {
        return new Element(id, role, name, "", null, Set.of(ElementState.VISIBLE), null, List.of(children));
    }

    @Test
    void likeElementsAreToldApartByWhatIsAroundThem() {
        Element wanted = element("b", ElementRole.BUTTON, "OK");
        Element root = element(
                "",
                ElementRole.APPLICATION,
                "",
                element("1", ElementRole.WINDOW, "Main", element("a", ElementRole.BUTTON, "OK")),
                element("2", ElementRole.DIALOG, "It's you?", wanted));
        assertThat(SelectorWriter.of(wanted, root)).isEqualTo("dialog[name=\"It's you?\"] button[name='OK']");
    }

    @Test
    void aNameIsKeptWholeWhateverItHolds() {
        for (String start : List.of("Delete \"Bob", "x".repeat(600))) {
            Element recorded = element("a", ElementRole.BUTTON, start + "'s draft\"");
            Element other = element("b", ElementRole.BUTTON, start + "by taxes\"");
            Selector selector =
                    Selector.parse(SelectorWriter.of(recorded, element("", ElementRole.APPLICATION, "", recorded)));
            assertThat(selector.matches(element("", ElementRole.APPLICATION, "", other, recorded)))
                    .extracting(Selector.Match::element)
                    .containsExactly(recorded);
        }
    }

    @Property(seed = "8", tries = 200)
    void everyElementGetsASelectorThatMatchesItAlone(
            @ForAll @Size(min = 1, max = 6)
                    List<@Chars({'a', '\'', '"', ']', ',', ' ', '\\'}) @StringLength(max = 90) String> names) {
        Element[] buttons = IntStream.range(0, names.size())
                .mapToObj(i -> element("b" + i, ElementRole.BUTTON, names.get(i)))
                .toArray(Element[]::new);
        Element root =
                element("", ElementRole.APPLICATION, "", element("w", ElementRole.WINDOW, names.getLast(), buttons));
        for (Element button : buttons) {
            assertThat(Selector.parse(SelectorWriter.of(button, root)).matches(root))
                    .extracting(Selector.Match::element)
                    .containsExactly(button);
        }
    }
}
