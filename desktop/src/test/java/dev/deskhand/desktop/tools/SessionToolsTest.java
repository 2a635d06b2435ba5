package dev.deskhand.desktop.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.desktop.memory.InMemoryElements;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestWaits;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which desktop each call of the tools reaches. */
class SessionToolsTest {
    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final Toolbox toolbox = new Toolbox(List.of(desktops.family(new EventPublisher())), List.of());
    private final ToolClient agent = ToolClient.of(toolbox.connect(scratch.caller("agent")));

    @AfterEach
    void stop() {
        try (scratch) {
            toolbox.close();
        }
    }

    @Test
    void callsThatAreSentTogetherGoToTheSessionThatWasStartedBeforeThem() {
        List.of(
                        agent.begin("computer_type", "{text: 'real'}"),
                        agent.begin("computer_start", "{image: 'desktop'}"),
                        agent.begin("computer_type", "{text: 'sandbox'}"),
                        agent.begin("computer_type", "{text: 'named', session_id: 'native'}"))
                .forEach(call -> call.join().succeeded());

        assertThat(desktops.real.input.received).containsExactly(new Gesture.Type("real"), new Gesture.Type("named"));
        assertThat(desktops.last().input.received).containsExactly(new Gesture.Type("sandbox"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{image: 'desktop', width: 1}", "{image: 'desktop', endpoint: 'far'}", "{endpoint: 'ftp://far'}"
            })
    void inputBehindARefusedStartDoesNotReachTheRealDesktop(String arguments) {
        agent.call("computer_start", arguments).failedWith("invalid_arguments");

        agent.call("computer_type", "{text: 'lost'}").failedWith("no_such_session");
        assertThat(desktops.opened).isEmpty();
    }

    @Test
    void aDryRunStartsAndStopsNothingAndLeavesTheDefault() {
        agent.ok("computer_start", "{image: 'desktop'}");

        agent.ok("computer_start", "{endpoint: 'far:8000', dry_run: true}");
        agent.call("computer_start", "{endpoint: 'ftp://far', dry_run: true}").failedWith("invalid_arguments");
        agent.ok("computer_stop", "{dry_run: true}");
        agent.ok("computer_type", "{text: 'here'}");

        assertThat(desktops.opened).hasSize(1);
        assertThat(desktops.last().input.received).containsExactly(new Gesture.Type("here"));
    }

    @Test
    void theListNamesTheDefaultAndAStopEndsOnlyThat() {
        agent.ok("computer_start", "{image: 'desktop'}");
        agent.ok("computer_start", "{endpoint: 'far:8000'}");
        assertThat(agent.ok("computer_sessions", "{}").text())
                .isEqualTo("session c1: sandbox, 1280x800\nsession c2: remote, 1280x800 (default)");

        assertThat(agent.ok("computer_stop", "{}").text()).isEqualTo("Stopped session c2.");

        assertThat(desktops.opened)
                .extracting(opened -> opened.desktop().closed)
                .containsExactly(false, true);
        assertThat(agent.ok("computer_stop", "{}").text()).contains("nothing was stopped");
        assertThat(agent.call("computer_type", "{text: 'lost'}")
                        .failedWith("no_such_session")
                        .text())
                .contains("pass session_id c1");
    }

    @Test
    void aScreenshotsIdHoldsOnlyInItsOwnSessionAndLayout() {
        String real = agent.ok("computer_screenshot", "{max_dimension: 640}").string("screenshot_id");
        agent.ok("computer_start", "{image: 'desktop'}");

        assertThat(agent.call("computer_click", "{x: 5, y: 6, screenshot_id: %s}", real)
                        .ok())
                .isFalse();
        agent.ok("computer_click", "{x: 5, y: 6, screenshot_id: %s, session_id: 'native'}", real);
        desktops.real.screen.displays = List.of(new Display(0, 0, 0, 800, 600, 1, true, "smaller"));
        agent.call("computer_click", "{x: 5, y: 6, screenshot_id: %s, session_id: 'native'}", real)
                .failedWith("stale_screenshot");

        assertThat(desktops.last().input.received).isEmpty();
        assertThat(desktops.real.input.received).flatMap(Gesture::points).containsExactly(new Point(10, 12));
    }

    @Test
    void inputUnderWayFailsWhenItsSandboxEnds() {
        agent.ok("computer_start", "{image: 'desktop'}");
        desktops.last().input.onGesture = (_, deadline) -> {
            desktops.last().ended.complete("it ran out of memory");
            deadline.await(new CompletableFuture<>(), "typing");
        };

        assertThat(agent.call("computer_type", "{text: 'lost'}")
                        .failedWith("no_such_session")
                        .text())
                .contains("it ran out of memory");
    }

    @Test
    void commandsAndFilesAreForSandboxesOnly() {
        agent.call("computer_launch", "{command: ['xterm']}").failedWith("policy_denied");
        agent.call("computer_files", "{action: 'list'}").failedWith("not_supported");
        agent.ok("computer_start", "{image: 'desktop'}");
        desktops.last().files.put("report.txt", new byte[3]);

        assertThat(agent.ok("computer_launch", "{command: ['xterm']}").text()).contains("Launched: window 1");
        assertThat(agent.ok("computer_files", "{action: 'list'}").text()).contains("report.txt");
        assertThat(agent.ok("computer_windows", "{session_id: 'native'}").number("count"))
                .isZero();
    }

    @Test
    void anElementIsWorkedInTheSessionWhoseRefItIs() {
        desktops.real.open(
                "editor",
                "Notes",
                new Rect(0, 0, 400, 300),
                InMemoryElements.element(ElementRole.TEXT_FIELD, "Name", new Rect(10, 10, 100, 20)));
        String ref = agent.ok("computer_find", "{selector: 'text_field'}")
                .metadata()
                .at("/elements/0/ref")
                .asString();
        agent.ok("computer_start", "{image: 'desktop'}");

        agent.call("computer_act", "{action: 'set_value', ref: %s, text: 'lost'}", ref)
                .failedWith("stale_ref");
        agent.ok("computer_act", "{action: 'set_value', ref: %s, text: 'Zoë', session_id: 'native'}", ref);

        assertThat(desktops.real.elements.performed)
                .containsExactly(new InMemoryElements.Performed("Name", Elements.Verb.SET_VALUE, "Zoë"));
    }

    @Test
    void theRealDesktopsHotkeyStopsInputToASandboxToo() {
        agent.ok("computer_displays", "{}");
        agent.ok("computer_start", "{image: 'desktop'}");
        TestWaits.patiently().until(() -> !desktops.real.hotkeys.isEmpty());

        desktops.real.hotkeys.forEach(Runnable::run);

        TestWaits.patiently().until(new PauseSwitch(scratch.caller("agent").folders())::isOn);
        agent.call("computer_type", "{text: 'lost'}").failedWith("paused");
        assertThat(desktops.last().input.received).isEmpty();
    }

    @Test
    void aScreenshotOfARegionListsTheMonitorsOnceBeforeAndOnceAfter() {
        agent.ok("computer_displays", "{}");
        desktops.real.screen.listings.set(0);

        agent.ok("computer_screenshot", "{region: {x: 0, y: 0, w: 10, h: 10}}");

        assertThat(desktops.real.screen.listings).hasValue(2);
    }
}
