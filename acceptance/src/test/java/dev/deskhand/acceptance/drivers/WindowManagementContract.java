package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** How windows must be listed, focused and changed. */
public interface WindowManagementContract extends CapabilityContract {
    /** False where the system gives a window the place that was asked for, even if its program does not fill it. */
    default boolean honoursFixedSizes() {
        return true;
    }

    /** Checks what a probe's window says of the program behind it. */
    default void assertOwnedByProbe(Window window) {
        assertThat(window.app()).isEqualToIgnoringCase("probe");
        assertThat(Path.of("/proc/" + window.pid() + "/comm")).content().startsWith("gjs");
    }

    @Test
    default void windowsAreListedTopmostFirstWithTheHostsProcessIds() {
        List<Window> windows = desktop().windows().list(soon()).windows();

        assertThat(windows).extracting(Window::title).containsExactly("Première 窓", "Other");
        assertThat(windows).extracting(Window::focused).containsExactly(true, false);
        assertThat(windows.getFirst().bounds()).isEqualTo(HOME);
        assertOwnedByProbe(windows.getFirst());
        assertThat(desktop().windows().at(DOT, soon())).contains(probe().windowId());
        assertThat(desktop().windows().at(new Point(5, 790), soon())).isEmpty();
        fails(Code.NO_SUCH_WINDOW, () -> desktop().windows().get(probe().windowId() + (1L << 32), soon()));
    }

    @Test
    default void aCoveredWindowIsRaisedFirstAndTheCoverGetsNothing() {
        hands().change(other(), new Change.Place(HOME));
        desktop().windows().focus(other().windowId(), soon());

        desktop().perform(new InputAction(TestDesktop.click(DOT), probe().windowId(), null), soon());
        desktop().windows().focus(other().windowId(), soon());
        desktop().perform(new InputAction(new Gesture.Type("mine"), probe().windowId(), null), soon());

        probe().awaitText("mine");
        assertThat(probe().events("press"))
                .extracting(ProbeWindow.Event::target)
                .containsExactly("dot");
        assertThat(other().events("press")).isEmpty();
        assertThat(other().events("key")).isEmpty();
    }

    @Test
    default void aWindowIsMinimisedMaximisedAndBroughtBack() {
        CompletableFuture<?> change = desktop().windows().nextChange(soon());
        assertThat(hands().change(probe(), Change.State.MINIMIZE)).hasValueSatisfying(window -> {
            assertThat(window.minimized()).isTrue();
            assertThat(window.visible()).isFalse();
        });
        assertThat(soon().completes(change)).isTrue();

        desktop().windows().focus(probe().windowId(), soon());
        assertThat(hands().window(probe()))
                .extracting(Window::visible, Window::focused, Window::bounds)
                .containsExactly(true, true, HOME);

        assertThat(hands().change(probe(), Change.State.MAXIMIZE).orElseThrow())
                .extracting(Window::maximized, window -> window.bounds().w())
                .containsExactly(true, 1280);
        assertThat(hands().change(probe(), Change.State.RESTORE).orElseThrow())
                .extracting(Window::maximized, Window::bounds)
                .containsExactly(false, HOME);
    }

    @Test
    default void aProgramIsSeenToRestAndCanBeEnded() {
        ProbeWindow doomed = start(ProbeWindow.titled("Doomed"));
        Windows windows = desktop().windows();
        Duration ample = Duration.ofSeconds(20);

        patiently()
                .untilAsserted(() -> assertThat(windows.awaitProgram(doomed.windowId(), ample, ample, soon())
                                .state())
                        .isEqualTo(ProgramStatus.State.IDLE));
        assertThat(windows.kill(doomed.windowId(), soon())).isTrue();

        fails(Code.NO_SUCH_WINDOW, () -> hands().window(doomed));
        assertThat(hands().window(probe()).visible()).isTrue();
    }

    @Test
    default void aRefusedSizeIsReportedAsItIsAndAClosedWindowIsGone() {
        ProbeWindow fixed = start(ProbeWindow.titled("Fixed").size(300, 200).fixedSize());

        assertThat(hands().change(fixed, new Change.Place(new Rect(50, 450, 600, 300)))
                        .orElseThrow()
                        .bounds())
                .isEqualTo(new Rect(50, 450, honoursFixedSizes() ? 300 : 600, honoursFixedSizes() ? 200 : 300));

        hands().change(fixed, Change.State.CLOSE);
        patiently().untilAsserted(() -> fails(Code.NO_SUCH_WINDOW, () -> hands().window(fixed)));
    }
}
