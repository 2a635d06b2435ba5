package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Gesture.Button;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.NamedKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every real driver must do, judged by what real programs receive. The main monitor is 1280 by 800. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DesktopContract {
    static final int RED = 0xFF0000;
    static final Rect HOME = new Rect(100, 120, 400, 300);
    static final Rect AWAY = new Rect(700, 120, 400, 300);
    static final Point DOT = HOME.origin().plus(new Point(55, 65));

    final ScratchUser scratch = new ScratchUser();
    TestDesktop hands;
    private Desktop desktop;
    ProbeWindow probe;
    ProbeWindow other;

    abstract TestDesktop open();

    abstract ProbeWindow start(ProbeWindow.Options options);

    /** The primary one first. */
    List<Rect> monitors() {
        return List.of(new Rect(0, 0, 1280, 800));
    }

    /** False where the system gives a window the place that was asked for, even if its program does not fill it. */
    boolean honoursFixedSizes() {
        return true;
    }

    /** Checks what a probe's window says of the program behind it. */
    void assertOwnedByProbe(Window window) {
        assertThat(window.app()).isEqualToIgnoringCase("probe");
        assertThat(Path.of("/proc/" + window.pid() + "/comm")).content().startsWith("gjs");
    }

    /** Puts both windows in their places, and focuses the probe. */
    void arrange() {
        hands.change(other, new Change.Place(AWAY));
        hands.change(probe, new Change.Place(HOME));
        desktop.windows().focus(probe.windowId(), soon());
    }

    Rect boundsOf(ProbeWindow program) {
        return hands.window(program).bounds();
    }

    @BeforeAll
    void startPrograms() {
        hands = open();
        desktop = hands.desktop();
        probe = start(ProbeWindow.titled("Première 窓").target("dot", 50, 60, 10, RED));
        other = start(ProbeWindow.titled("Other").background(0x0000FF));
    }

    @BeforeEach
    void tidy() {
        arrange();
        hands.empty(probe);
        other.forget();
    }

    @AfterAll
    void stop() {
        try (scratch) {
            hands.close();
        }
    }

    @Test
    void itHasMonitorsOfTheRightSizes() {
        List<Display> displays = desktop.screen().displays(soon());

        assertThat(displays).extracting(Display::bounds).containsExactlyInAnyOrderElementsOf(monitors());
        assertThat(displays)
                .filteredOn(Display::primary)
                .extracting(Display::bounds)
                .containsExactly(monitors().getFirst());
    }

    @Test
    void windowsAreListedTopmostFirstWithTheHostsProcessIds() {
        List<Window> windows = desktop.windows().list(soon()).windows();

        assertThat(windows).extracting(Window::title).containsExactly("Première 窓", "Other");
        assertThat(windows).extracting(Window::focused).containsExactly(true, false);
        assertThat(windows.getFirst().bounds()).isEqualTo(HOME);
        assertOwnedByProbe(windows.getFirst());
        assertThat(desktop.windows().at(DOT, soon())).contains(probe.windowId());
        assertThat(desktop.windows().at(new Point(5, 790), soon())).isEmpty();
        fails(Code.NO_SUCH_WINDOW, () -> desktop.windows().get(probe.windowId() + (1L << 32), soon()));
    }

    @Test
    void aWindowsPictureAndAClickShareOneOrigin() {
        Rect bounds = boundsOf(probe);
        patiently().until(() -> hands.rgb(bounds, 50, 60) == RED);
        assertThat(hands.rgb(bounds, 49, 59)).isEqualTo(0xFFFFFF);

        hands.send(TestDesktop.click(bounds.origin().plus(new Point(50, 60))));

        assertThat(probe.awaitEvents("press", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y, ProbeWindow.Event::target)
                .containsExactly(50, 60, "dot");
    }

    @Test
    void whatLiesOutsideTheScreenIsBlackAndLeasesDoNotShareMemory() {
        var wide = new Rect(-20, -10, 1400, 900);
        patiently().until(() -> hands.rgb(wide, DOT.x() + 20, DOT.y() + 10) == RED);
        assertThat(hands.rgb(wide, 0, 0)).isZero();

        try (var held = (ScreenCapture.Leased) desktop.screen().capture(HOME, soon())) {
            hands.rgb(boundsOf(other), 55, 65);
            assertThat(held.raster().rgb(55, 65)).isEqualTo(RED);
        }
    }

    @Test
    void buttonsModifiersAndTheWheelArrive() {
        hands.send(new Gesture.Click(DOT, Button.RIGHT, 1, List.of(NamedKey.CTRL, NamedKey.SHIFT)));
        hands.send(new Gesture.Click(DOT, Button.MIDDLE, 3, List.of()));
        hands.send(new Gesture.Scroll(DOT, Gesture.Direction.DOWN, 2));
        hands.send(new Gesture.Scroll(null, Gesture.Direction.LEFT, 1));

        assertThat(probe.awaitEvents("scroll", 3))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("down", "down", "left");
        assertThat(probe.events("press"))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("ctrl+shift+right", "middle", "middle", "middle");
        assertThat(probe.events("triple")).hasSize(1);
    }

    @Test
    void movingToWhereThePointerIsReturns() {
        hands.send(new Gesture.Move(DOT));
        hands.send(new Gesture.Move(DOT));

        assertThat(desktop.input().pointer(soon())).isEqualTo(DOT);
    }

    @Test
    void aDragMovesInSteps() {
        hands.send(new Gesture.Drag(DOT, DOT.plus(new Point(200, 100)), Button.LEFT, Duration.ZERO, List.of()));

        assertThat(probe.awaitEvents("release", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                .containsExactly(255, 165);
        assertThat(probe.events("motion").stream().map(ProbeWindow.Event::x).distinct())
                .hasSizeGreaterThan(5);
    }

    @Test
    void aCancelledDragLeavesNothingDown() {
        var cancellation = new Cancellation();
        var drag = new Gesture.Drag(
                DOT, DOT.plus(new Point(200, 0)), Button.LEFT, Duration.ofMinutes(1), List.of(NamedKey.CTRL));
        var dragging = CompletableFuture.runAsync(
                () -> fails(Code.CANCELLED, () -> desktop.input().send(drag, soon().cancelledBy(cancellation))),
                Thread::startVirtualThread);
        probe.awaitEvents("press", 1);
        assertThat(boundsOf(other)).as("a read during input").isEqualTo(AWAY);
        assertThat(desktop.screen().displays(soon())).hasSameSizeAs(monitors());

        cancellation.cancel();
        dragging.join();

        probe.awaitEvents("release", 1);
        hands.type("a");
        probe.awaitText("a");
    }

    @Test
    void mixedScriptsArriveExactly() {
        hands.type("Héllo привет 你好 😀 e\u0301 ÄäßΩ\r\n\tx\ry");

        probe.awaitText("Héllo привет 你好 😀 e\u0301 ÄäßΩ\n\tx\ny");
    }

    @Test
    void aCoveredWindowIsRaisedFirstAndTheCoverGetsNothing() {
        hands.change(other, new Change.Place(HOME));
        desktop.windows().focus(other.windowId(), soon());

        desktop.perform(new InputAction(TestDesktop.click(DOT), probe.windowId(), null), soon());
        desktop.windows().focus(other.windowId(), soon());
        desktop.perform(new InputAction(new Gesture.Type("mine"), probe.windowId(), null), soon());

        probe.awaitText("mine");
        assertThat(probe.events("press")).extracting(ProbeWindow.Event::target).containsExactly("dot");
        assertThat(other.events("press")).isEmpty();
        assertThat(other.events("key")).isEmpty();
    }

    @Test
    void keysThatFollowAClickGoToTheClickedWindow() {
        Point elsewhere = boundsOf(other).center();
        for (int round = 0; round < 10; round++) {
            hands.send(TestDesktop.click(elsewhere));
            hands.press("f7");
            hands.send(TestDesktop.click(DOT));
            hands.type("x");
        }

        probe.awaitText("x".repeat(10));
        assertThat(other.awaitEvents("key", 10))
                .extracting(ProbeWindow.Event::name)
                .containsOnly("F7");
    }

    @Test
    void aWindowIsMinimisedMaximisedAndBroughtBack() {
        CompletableFuture<?> change = desktop.windows().nextChange(soon());
        assertThat(hands.change(probe, Change.State.MINIMIZE)).hasValueSatisfying(window -> {
            assertThat(window.minimized()).isTrue();
            assertThat(window.visible()).isFalse();
        });
        assertThat(soon().completes(change)).isTrue();

        desktop.windows().focus(probe.windowId(), soon());
        assertThat(hands.window(probe))
                .extracting(Window::visible, Window::focused, Window::bounds)
                .containsExactly(true, true, HOME);

        assertThat(hands.change(probe, Change.State.MAXIMIZE).orElseThrow())
                .extracting(Window::maximized, window -> window.bounds().w())
                .containsExactly(true, 1280);
        assertThat(hands.change(probe, Change.State.RESTORE).orElseThrow())
                .extracting(Window::maximized, Window::bounds)
                .containsExactly(false, HOME);
    }

    @Test
    void aRefusedSizeIsReportedAsItIsAndAClosedWindowIsGone() {
        ProbeWindow fixed = start(ProbeWindow.titled("Fixed").size(300, 200).fixedSize());

        assertThat(hands.change(fixed, new Change.Place(new Rect(50, 450, 600, 300)))
                        .orElseThrow()
                        .bounds())
                .isEqualTo(new Rect(50, 450, honoursFixedSizes() ? 300 : 600, honoursFixedSizes() ? 200 : 300));

        hands.change(fixed, Change.State.CLOSE);
        patiently().untilAsserted(() -> fails(Code.NO_SUCH_WINDOW, () -> hands.window(fixed)));
    }

    @Test
    void theClipboardCarriesTextBothWays() {
        desktop.clipboard().write("colle 貼る 😀", soon());
        hands.press("ctrl+v");
        probe.awaitText("colle 貼る 😀");

        hands.type("!");
        hands.press("ctrl+a");
        hands.press("ctrl+c");
        patiently()
                .untilAsserted(
                        () -> assertThat(desktop.clipboard().read(soon())).contains("colle 貼る 😀!"));
    }

    @Test
    void damageTellsOfDrawingAndOnlyOfThat() {
        ScreenDamage damage = desktop.screen().damage().orElseThrow();
        CompletableFuture<?> quiet = patiently()
                .until(
                        () -> damage.next(soon()),
                        next -> !Deadline.after(Duration.ofMillis(200)).completes(next));

        hands.type("drawn");

        assertThat(soon().completes(quiet)).isTrue();
    }
}
