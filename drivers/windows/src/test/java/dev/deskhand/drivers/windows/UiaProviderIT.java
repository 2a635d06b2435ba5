package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.testkit.StandInLibrary;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The real bindings against {@code automation.c}. It shows what COM receives, and not what Windows makes of that. */
class UiaProviderIT {
    private static final StandInLibrary WINDOWS =
            new StandInLibrary("/windows/automation.c", List.of("user32", "dwmapi", "ole32", "oleaut32"));
    private static final long PID = 100;
    private static final long FROZEN_PID = 105;

    @AfterEach
    void everyObjectAndStringIsReleasedAndNothingElseHappened() {
        WINDOWS.awaitAllReleased();
        assertThat(WINDOWS.journal()).isEmpty();
    }

    @Test
    void aTreeIsReadWithItsValues() {
        AccessibleNode window = window();
        List<AccessibleNode> controls = controlsOf(window);

        assertThat(window.facts().bounds()).isEqualTo(new Rect(-90, 5, 80, 20));
        assertThat(controls)
                .extracting(control -> control.facts().role())
                .containsExactly(
                        ElementRole.TEXT_FIELD, ElementRole.SLIDER, ElementRole.TEXT_AREA, ElementRole.TREE_ITEM);
        assertThat(controls)
                .extracting(control -> control.facts().name())
                .containsExactly("Name", "Volume", "Notes", "Folder");
        assertThat(controls)
                .extracting(control -> control.value(50).orElse("none"))
                .containsExactly("Ada", "0.5", "one\ntwo", "none");
        assertThat(window.again().orElseThrow()).isEqualTo(window).isNotIn(controls);
        assertThat(WINDOWS.journal()).containsExactly("at most 100");
    }

    @Test
    void theSelectionComesFromTheTextPattern() {
        assertThat(controlsOf(window()).stream().flatMap(control -> control.selectedText().stream()))
                .containsExactly("one\ntwo");
        assertThat(WINDOWS.journal()).containsExactly("at most -1");
    }

    @Test
    void eachVerbReachesItsPattern() {
        List<AccessibleNode> controls = controlsOf(window());

        assertThat(List.of(Verb.INVOKE, Verb.TOGGLE, Verb.SELECT, Verb.REVEAL, Verb.EXPAND, Verb.FOCUS, Verb.SET_VALUE))
                .allMatch(verb -> controls.getFirst().perform(verb, "Bo"));
        assertThat(controls.get(1).perform(Verb.SET_VALUE, "2.5")).isTrue();
        assertThat(controls.getLast().perform(Verb.EXPAND, "")).isTrue();

        assertThat(WINDOWS.journal())
                .containsExactly(
                        "pattern 10000 acts",
                        "pattern 10015 acts",
                        "pattern 10010 acts",
                        "pattern 10017 acts",
                        "pattern 10005 acts",
                        "focus 1",
                        "text Bo",
                        "number 2.5",
                        "collapse");
    }

    @Test
    void whatAProgramLacksRefusesOrNeverAnswersIsNoSuccess() {
        var provider = new UiaProvider();
        AccessibleNode window = provider.roots(PID, Map.of()).getFirst().node();

        assertThat(window.perform(Verb.INVOKE, "")).isFalse();
        fails(Code.NOT_ACTIONABLE, () -> controlsOf(window).getFirst().perform(Verb.SET_VALUE, ""));
        fails(Code.TIMEOUT, () -> provider.roots(FROZEN_PID, Map.of()));
        assertConnected();
    }

    private static AccessibleNode window() {
        AccessibleNode window =
                new UiaProvider().roots(PID, Map.of()).getFirst().node();
        assertConnected();
        return window;
    }

    private static void assertConnected() {
        assertThat(WINDOWS.journal()).containsExactly("automatic focus 0", "timeout 4000", "cache names");
    }

    private static List<AccessibleNode> controlsOf(AccessibleNode window) {
        var controls = new ArrayList<AccessibleNode>();
        window.children().forEachRemaining(controls::add);
        return controls;
    }
}
