package dev.deskhand.desktop.tools;

import static dev.deskhand.desktop.memory.InMemoryElements.element;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.Failure.Sent;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.desktop.memory.InMemoryElements.Performed;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the tools that read and work elements send, and what they then say. */
class ElementToolsTest {
    private static final Rect PLACE = new Rect(10, 10, 80, 20);

    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final InMemoryDesktop desktop = desktops.real;
    private final Toolbox toolbox = new Toolbox(List.of(desktops.family(new EventPublisher())), List.of());
    private final ToolConnection agent = toolbox.connect(scratch.caller("agent"));
    private long window;

    @BeforeEach
    void openForm() {
        window = desktop.open(
                "form",
                "Form",
                new Rect(0, 0, 400, 300),
                element(ElementRole.BUTTON, "Save", PLACE),
                element(ElementRole.CHECK_BOX, "Pinned", new Rect(10, 40, 80, 20), ElementState.CHECKABLE));
    }

    @AfterEach
    void stop() {
        try (scratch) {
            toolbox.close();
        }
    }

    private Result call(String tool, String arguments, Object... values) {
        return agent.call(tool, TestArguments.of(arguments, values));
    }

    private static void assertFailed(Result result, Code code, Sent sent) {
        assertThat(result.failure()).as(result.text()).hasValueSatisfying(failure -> {
            assertThat(failure.code()).isEqualTo(code);
            assertThat(failure.sent()).isEqualTo(sent);
        });
    }

    @Test
    void aRefusalBeforeAnyRequestSaysThatNothingWasSent() {
        desktop.elements.update(
                "Pinned", old -> new Element(old.id(), old.role(), old.name(), "", null, Set.of(), null, List.of()));
        desktop.elements.update(
                "Save", old -> new Element(old.id(), old.role(), old.name(), "", null, old.states(), null, List.of()));

        assertFailed(
                call("computer_act", "{action: 'toggle', selector: 'check_box'}"), Code.NOT_ACTIONABLE, Sent.NOTHING);
        assertFailed(
                call("computer_act", "{action: 'click', selector: 'button', timeout_ms: 1000}"),
                Code.NOT_ACTIONABLE,
                Sent.NOTHING);
        assertFailed(call("computer_act", "{action: 'invoke', ref: 'e2'}"), Code.STALE_REF, Sent.NOTHING);
        assertFailed(call("computer_click", "{x: 1, y: 1, window_id: 99999}"), Code.NO_SUCH_WINDOW, Sent.NOTHING);
        assertFailed(
                call("computer_find", "{selector: 'button', app_name: 'other', session_id: 'none'}"),
                Code.NO_SUCH_SESSION,
                Sent.NOTHING);

        assertThat(desktop.input.received).isEmpty();
        assertThat(desktop.elements.performed).allMatch(request -> request.verb() == Verb.REVEAL);
    }

    @Test
    void aDriverThatCannotHitTestHasCoversToldFromBounds() {
        desktop.elements.show(
                window, element(ElementRole.BUTTON, "Save", PLACE), element(ElementRole.BUTTON, "Delete all", PLACE));
        Result covered = call("computer_act", "{action: 'click', selector: %s}", "[name='Save']");
        assertFailed(covered, Code.NOT_ACTIONABLE, Sent.NOTHING);
        assertThat(covered.text()).contains("button \"Delete all\"");
        assertThat(desktop.input.received).isEmpty();
        assertThat(call("computer_act", "{action: 'click', selector: %s}", "[name='Delete all']")
                        .ok())
                .isTrue();
    }

    @Test
    void aPressThatIsNotAnsweredBecauseItOpenedADialogIsASuccess() {
        desktop.elements.onPerformed = _ -> {
            desktop.open("form", "Save as", PLACE);
            throw new Failure(Code.EFFECT_UNKNOWN, "it did not answer", "look");
        };
        assertThat(call("computer_act", "{action: 'invoke', selector: 'button'}")
                        .text())
                .contains("verified: it opened window");
    }

    @Test
    void aVisibleMatchBeatsHiddenOnes() {
        Function<String, Element> hidden = id ->
                new Element(id, ElementRole.BUTTON, "Save", "", null, Set.of(ElementState.ENABLED), null, List.of());
        desktop.elements.show(window, hidden.apply("a"), element(ElementRole.BUTTON, "Save", PLACE), hidden.apply("b"));
        call("computer_act", "{action: 'invoke', selector: 'button'}");
        assertThat(desktop.elements.performed).containsExactly(new Performed("Save", Verb.INVOKE, ""));
    }

    @Test
    void aChangeThatTheProgramUndoesSaysThatSomethingWasSent() {
        desktop.elements.onPerformed = _ -> desktop.elements.update(
                "Pinned", _ -> element(ElementRole.CHECK_BOX, "Pinned", PLACE, ElementState.CHECKABLE));

        assertFailed(
                call("computer_act", "{action: 'toggle', selector: 'check_box', timeout_ms: 1000}"),
                Code.NOT_ACTIONABLE,
                Sent.SOMETHING);

        assertThat(desktop.elements.performed).containsExactly(new Performed("Pinned", Verb.TOGGLE, ""));
    }

    @Test
    void aRequestThatGetsNoAnswerIsNotSaidToBeUnsentAndItsEffectIsStillObserved() {
        desktop.elements.onPerformed = _ -> {
            desktop.elements.update("Save", old -> old.withName("Saved"));
            throw new Failure(Code.EFFECT_UNKNOWN, "it did not answer", "look");
        };

        Result result = call("computer_act", "{action: 'invoke', selector: 'button', observe: 'changes'}");

        assertFailed(result, Code.EFFECT_UNKNOWN, Sent.UNKNOWN);
        assertThat(result.text()).containsPattern("~ \\[ref=\\w+] button \"Saved\"");
    }

    @Test
    void whatAReadLeavesOutIsInItsTextAndInItsOmissions() {
        desktop.elements.show(
                window,
                IntStream.range(0, 60)
                        .mapToObj(n -> element(ElementRole.BUTTON, "B" + n, PLACE))
                        .toArray(Element[]::new));

        Result found = call("computer_find", "{selector: 'button'}");
        Result outline = call("computer_observe", "{max_chars: 200}");

        assertThat(found.omissions()).containsExactly(Omission.truncated(10, "matches", "narrow the selector"));
        assertThat(found.text())
                .contains("\"B49\"")
                .doesNotContain("\"B50\"")
                .endsWith("[... truncated: 10 more matches; narrow the selector]");
        assertThat(outline.omissions()).extracting(Omission::kind).containsExactly(Omission.Kind.TRUNCATED);
        assertThat(outline.text())
                .endsWith("continue with offset=" + outline.metadata().get("next_offset") + "]");
    }

    @Test
    void theHotkeyIsHeardFromTheStartOfASessionOnTheRealDesktop() {
        assertThat(call("computer_start", "{}").ok()).isTrue();

        patiently().until(() -> !desktop.hotkeys.isEmpty());
        desktop.hotkeys.getFirst().run();

        assertFailed(call("computer_act", "{action: 'invoke', selector: 'button'}"), Code.PAUSED, Sent.NOTHING);
        assertThat(desktop.elements.performed).isEmpty();
    }
}
