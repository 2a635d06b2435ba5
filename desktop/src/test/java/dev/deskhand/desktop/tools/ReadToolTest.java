package dev.deskhand.desktop.tools;

import static dev.deskhand.desktop.memory.InMemoryElements.element;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Reading where a driver gives nothing but the tree, as on Windows and macOS; and what differences leave out. */
class ReadToolTest {
    private static final Rect PLACE = new Rect(10, 10, 80, 20);

    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final InMemoryDesktop desktop = desktops.real;
    private final Toolbox toolbox = new Toolbox(List.of(desktops.family(new EventPublisher())), List.of());
    private final ToolConnection agent = toolbox.connect(scratch.caller("agent"));

    @AfterEach
    void stop() {
        try (scratch) {
            toolbox.close();
        }
    }

    @Test
    void pagesOfATextJoinUpAndASearchGivesOffsetsIntoIt() {
        String text = "😀 first\nsecond wrapped\nline here\n" + "x".repeat(900) + " needle " + "y".repeat(900);
        open(element(ElementRole.TEXT_AREA, "Body", new Rect(0, 0, 400, 300)).withValue(text));
        desktop.elements.selections.put("Body", "second");

        Result first = call("computer_read", "{max_chars: 25}");
        assertThat(first.text()).contains("Selected (6 characters): \"second\"", "😀 first\nsecond wrapped\n");
        assertThat(call("computer_read", "{offset: %s}", first.metadata().get("next_offset"))
                        .text())
                .endsWith(":\n" + text.substring(text.indexOf("line here")));
        assertThat(call("computer_read", "{search: 'Wrapped line'}").text())
                .endsWith("line 2, offset 8: second wrapped\nline here");
        assertThat(call("computer_read", "{search: 'needle'}").text())
                .contains("x needle y")
                .hasSizeLessThan(900);
        assertThat(call("computer_read", "{range: 'A1'}").failedWith(Code.INVALID_ARGUMENTS))
                .isTrue();
    }

    @Test
    void aTableOfChildrenIsReadByRange() {
        open(element(ElementRole.TABLE, "Stock", new Rect(0, 0, 400, 300))
                .withChildren(IntStream.range(0, 9)
                        .mapToObj(cell -> element(
                                ElementRole.TABLE_CELL, "v" + cell, new Rect(cell % 3 * 50, cell / 3 * 20, 50, 20)))
                        .toList()));

        assertThat(call("computer_read", "{range: 'B2:C9'}").text())
                .endsWith("3 rows, 3 columns.\nColumns: B | C\n2: v4 | v5\n3: v7 | v8");
        assertThat(call("computer_read", "{range: 'A4'}").failedWith(Code.INVALID_ARGUMENTS))
                .isTrue();
    }

    @Test
    void aSecretIsReadNeitherAloneNorWithItsWindowNorAsTheSelection() {
        open(
                element(ElementRole.TEXT_FIELD, "API key", PLACE).withValue("hunter2"),
                element(ElementRole.TEXT_AREA, "Keep the password safe.", PLACE).withValue("Keep the password safe."));
        desktop.elements.selections.put("API key", "hunter2");

        assertThat(call("computer_read", "{selector: 'text_field'}").failedWith(Code.PERMISSION_DENIED))
                .isTrue();
        assertThat(call("computer_read", "{}").text())
                .endsWith("API key: [withheld]\nKeep the password safe.")
                .doesNotContain("hunter2");
    }

    @Test
    void aLabelAroundASecretFieldDoesNotRepeatIt() {
        open(element(ElementRole.STATIC_TEXT, "Token hunter2", PLACE)
                .withChildren(
                        List.of(element(ElementRole.TEXT_FIELD, "Token", PLACE).withValue("hunter2"))));

        assertThat(call("computer_observe", "{}").text()).contains("Token").doesNotContain("hunter2");
    }

    @Test
    void anItemThatIsNamedAfterItsWordsAndItsLinkKeepsThemAll() {
        open(element(ElementRole.LIST_ITEM, "see the list", PLACE)
                .withChildren(List.of(element(ElementRole.LINK, "list", PLACE))));

        assertThat(call("computer_read", "{}").text()).endsWith("\nsee the list");
    }

    @Test
    void controlsThatAreDisabledTogetherTakeOneLineAndRebuiltOnesNone() {
        List<Element> tools = IntStream.range(0, 90)
                .mapToObj(tool -> element(ElementRole.BUTTON, "Tool " + tool, PLACE))
                .toList();
        Element run = element(ElementRole.BUTTON, "Run", PLACE);
        Element bar = element(ElementRole.TOOLBAR, "Bar", PLACE);
        long window = open(run, bar.withChildren(tools));
        desktop.elements.onPerformed = _ -> desktop.elements.show(
                window,
                run,
                bar.withId("rebuilt")
                        .withChildren(tools.stream()
                                .map(tool -> tool.withStates(Set.of(ElementState.VISIBLE)))
                                .toList()));

        assertThat(call("computer_act", "{action: 'invoke', selector: %s, observe: 'changes'}", "button[name='Run']")
                        .text())
                .containsOnlyOnce("\n~ ")
                .contains("90 controls are now disabled")
                .doesNotContain("\n+ ", "\n- ");
    }

    private long open(Element... elements) {
        return desktop.open("form", "Form", new Rect(0, 0, 400, 300), elements);
    }

    private Result call(String tool, String arguments, Object... values) {
        return agent.call(tool, TestArguments.of(arguments, values));
    }
}
