package dev.deskhand.desktop.selector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorTest {
    private static final Element TREE = element(
            "root",
            ElementRole.APPLICATION,
            "App",
            null,
            Set.of(),
            element(
                    "w",
                    ElementRole.WINDOW,
                    "Main",
                    null,
                    Set.of(ElementState.ACTIVE),
                    element(
                            "g",
                            ElementRole.GROUP,
                            "",
                            null,
                            Set.of(),
                            element("save", ElementRole.BUTTON, "Save", null, Set.of(ElementState.ENABLED)),
                            element("as", ElementRole.BUTTON, "Save, as…", null, Set.of())),
                    element("title", ElementRole.TEXT_FIELD, "Title", "It's", Set.of(ElementState.EDITABLE)),
                    element("pin", ElementRole.CHECK_BOX, "Pinned", null, Set.of(ElementState.CHECKABLE))),
            element(
                    "d",
                    ElementRole.DIALOG,
                    "Sure?",
                    null,
                    Set.of(ElementState.MODAL),
                    element("ok", ElementRole.BUTTON, "OK", null, Set.of(ElementState.ENABLED))));

    private static Element element(
            String id, ElementRole role, String name, String value, Set<ElementState> states, Element... children) {
        return new Element(id, role, name, "", value, states, null, List.of(children));
    }

    private static List<String> ids(String selector, Element root) {
        return Selector.parse(selector).matches(root).stream()
                .map(match -> match.element().id())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        button                                | save as ok
        window button                         | save as
        window > button                       | ``
        window>group >button:nth(2)           | as
        button:nth(3)                         | ok
        :nth(1)                               | w
        application                           | ``
        dialog *, group > *, button           | save as ok
        [name='Save']                         | save
        [name='save']                         | ``
        [name='Save, as…']                    | as
        [name*='AVE'][enabled='false']        | as
        [name^='s'][name$='?']                | d
        [value="It's"]                        | title
        [value*='']                           | title
        [description*='']                     | ``
        [role='check_box']                    | pin
        [checked='off']                       | pin
        [checked='on']                        | ``
        *[modal='true'] button                | ok
        """)
    void aSelectorPicksItsMatchesInDocumentOrder(String selector, String expected) {
        assertThat(String.join(" ", ids(selector, TREE))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        dialog buton            | dialog ▶buton            | use button
        textbox                 | ▶textbox                 | use text_field
        button[name=Save]       | button[name=▶Save]       | put the text in
        button[name='Save]      | button[name=▶'Save]      | never closed
        button[name = 'a']      | button[name▶ = 'a']      | no spaces
        button[nmae='a']        | button[▶nmae='a']        | use name
        [enabled*='true']       | [enabled▶*='true']       | only =
        [checked='true']        | [checked='▶true']        | 'on' or 'off'
        button:nth(0)           | button:nth(▶0)           | from 1
        button:first            | button▶:first            | :nth(n)
        button,                 | button,▶                 | expected a role
        > button                | ▶> button                | expected a role
        [name='😀']button        | [name='😀']▶button        | expected a space
        """)
    void aBadSelectorsErrorPointsAtThePlaceAndSaysTheCure(String selector, String marked, String cure) {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> Selector.parse(selector))
                .satisfies(failure -> {
                    assertThat(failure.getMessage())
                            .startsWith("invalid_selector: ")
                            .contains(marked, cure);
                    assertThat(failure.details())
                            .containsEntry("position", marked.codePointCount(0, marked.indexOf('▶')) + 1);
                });
    }

    @Test
    void aSelectorIsLimitedInBytesAndInParts() {
        assertThat(ids("[name='" + "x".repeat(32_759) + "']", TREE)).isEmpty();
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> Selector.parse("[name='" + "é".repeat(16_380) + "']"))
                .withMessageContaining("32768 bytes");
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> Selector.parse("* ".repeat(513)))
                .withMessageContaining("512 steps");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        [name='Delete "Bob''s draft"']     | Delete "Bob's draft"
        [name='Delete "Bob\\'s draft"']    | Delete "Bob's draft"
        [name="Delete \\"Bob's draft\\""]  | Delete "Bob's draft"
        [name='C:\\']                      | C:\\
        [name='a'']b']                     | a']b
        """)
    void aQuoteInsideATextIsDoubledOrFollowsABackslash(String selector, String name) {
        Element button = new Element("b", ElementRole.BUTTON, name, "", null, Set.of(), null, List.of());
        assertThat(ids(selector, TREE.withChildren(List.of(button)))).containsExactly("b");
    }

    @Test
    void valuesAreWantedOnlyOfWhatIsMatchedByValueOrPrinted() {
        assertThat(Selector.parse("table combo_box[value='a'] > button").valuedRoles())
                .containsOnly(ElementRole.COMBO_BOX, ElementRole.BUTTON);
    }

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.of(
                        "button",
                        "group",
                        "*",
                        "[",
                        "]",
                        "name",
                        "checked",
                        "=",
                        "*=",
                        "'",
                        "\"",
                        "on",
                        " ",
                        ">",
                        ",",
                        ":nth(",
                        "2",
                        ")",
                        "😀",
                        "\uD800",
                        "\n",
                        "[name='Save']")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<String> clauses() {
        return Arbitraries.of("button", "window", "group", "*", "[name*='s']", "*[enabled='true']", "button:nth(2)")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .flatMap(steps -> Arbitraries.of(" ", " > ", ">").map(joint -> String.join(joint, steps)));
    }

    @Property(seed = "7", tries = 2000)
    void anyTextParsesOrIsRefusedAtAPlaceWithinIt(@ForAll("debris") String text) {
        try {
            assertThat(ids(text, TREE)).doesNotHaveDuplicates().doesNotContain("root");
        } catch (Failure failure) {
            assertThat(failure.code()).isEqualTo(Code.INVALID_SELECTOR);
            assertThat((int) failure.details().get("position")).isBetween(1, Texts.length(text) + 1);
        }
    }

    @Property(seed = "7", tries = 300)
    void anyQuotedNameFindsExactlyItsElement(@ForAll @StringLength(min = 1, max = 40) String text) {
        String name = text.replace('\'', '"');
        Element root = element(
                "root",
                ElementRole.APPLICATION,
                "",
                null,
                Set.of(),
                element("other", ElementRole.BUTTON, name + "x", null, Set.of()),
                element("it", ElementRole.BUTTON, name, null, Set.of()));
        assertThat(ids("button[name='" + name + "']", root)).containsExactly("it");
    }

    @Property(seed = "7", tries = 300)
    void aGroupIsTheUnionOfItsClauses(@ForAll("clauses") String first, @ForAll("clauses") String second) {
        assertThat(ids(first + " , " + second, TREE))
                .isEqualTo(ids("*", TREE).stream()
                        .filter(id -> ids(first, TREE).contains(id)
                                || ids(second, TREE).contains(id))
                        .toList());
    }

    @Property(seed = "7", tries = 300)
    void childrenAreAmongDescendants(@ForAll("clauses") String clause) {
        assertThat(ids(clause + " *", TREE)).containsAll(ids(clause + " > *", TREE));
    }
}
