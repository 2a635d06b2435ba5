package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Gesture.Button;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What programs must receive from the pointer and the keyboard. */
public interface InputContract extends CapabilityContract {
    /** By how many milliseconds the system's times of two events may be closer than the events were. */
    default int clockGrain() {
        return 0;
    }

    @Test
    default void buttonsModifiersAndTheWheelArrive() {
        hands().send(new Gesture.Click(DOT, Button.RIGHT, 1, List.of(NamedKey.CTRL, NamedKey.SHIFT)));
        hands().send(new Gesture.Click(DOT, Button.MIDDLE, 3, List.of()));
        hands().send(new Gesture.Scroll(DOT, Gesture.Direction.DOWN, 2));
        hands().send(new Gesture.Scroll(null, Gesture.Direction.LEFT, 1));

        assertThat(probe().awaitEvents("scroll", 3))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("down", "down", "left");
        assertThat(probe().events("press"))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("ctrl+shift+right", "middle", "middle", "middle");
        assertThat(probe().events("triple")).hasSize(1);
    }

    @Test
    default void movingToWhereThePointerIsReturns() {
        hands().send(new Gesture.Move(DOT));
        hands().send(new Gesture.Move(DOT));

        assertThat(desktop().input().pointer(soon())).isEqualTo(DOT);
    }

    @Test
    default void aDragMovesInSteps() {
        assertDragsInSteps();
    }

    default void assertDragsInSteps() {
        hands().send(new Gesture.Drag(DOT, DOT.plus(new Point(200, 100)), Button.LEFT, Duration.ZERO, List.of()));

        assertThat(probe().awaitEvents("release", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                .containsExactly(255, 165);
        assertThat(probe().events("motion").stream().map(ProbeWindow.Event::x).distinct())
                .hasSizeGreaterThan(5);
    }

    @Test
    default void pressesLastLongEnoughForAProgramThatPolls() {
        hands().send(TestDesktop.click(DOT));
        hands().press("f7");

        assertThat(List.of(timeDown("press", "release"), timeDown("key", "keyup")))
                .allMatch(millis -> millis >= 10);
    }

    @Test
    default void aPressCanBeHeldAndRepeated() {
        var chord = new Gesture.Press(KeyChord.parse(List.of("f7")));
        hands().send(new Gesture.Prolonged(TestDesktop.click(DOT), Duration.ofMillis(150), 1));
        hands().send(new Gesture.Prolonged(chord, Duration.ofMillis(150), 1));
        assertThat(List.of(timeDown("press", "release"), timeDown("key", "keyup")))
                .allMatch(millis -> millis >= 140);

        probe().forget();
        hands().send(new Gesture.Prolonged(TestDesktop.click(DOT), Gesture.PRESS, 3));
        hands().send(new Gesture.Prolonged(chord, Gesture.PRESS, 4));
        assertThat(probe().awaitEvents("keyup", 4)).hasSize(4);
        assertThat(probe().events("release")).hasSize(3);
    }

    @Test
    default void aDragPassesThroughEachPointOfItsPath() {
        List<Point> path =
                List.of(DOT, DOT.plus(new Point(100, 0)), DOT.plus(new Point(100, 80)), DOT.plus(new Point(0, 80)));
        hands().send(new Gesture.DragAlong(path, Button.LEFT, Duration.ZERO, List.of()));

        assertThat(probe().awaitEvents("release", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                .containsExactly(55, 145);
        // A system may merge moves that a program has not read yet, so a corner itself can be missed.
        assertThat(probe().events("motion"))
                .anyMatch(move -> move.x() > 55)
                .allMatch(move -> move.y() == 65 || move.x() == 155 || move.y() == 145);
    }

    /** The milliseconds between the first event of one type and that of the other. */
    private long timeDown(String down, String up) {
        return probe().awaitEvents(up, 1).getFirst().time()
                - probe().events(down).getFirst().time()
                + clockGrain();
    }

    @Test
    default void aCancelledDragLeavesNothingDown() {
        var cancellation = new Cancellation();
        var drag = new Gesture.Drag(
                DOT, DOT.plus(new Point(200, 0)), Button.LEFT, Duration.ofMinutes(1), List.of(NamedKey.CTRL));
        var dragging = CompletableFuture.runAsync(
                () -> fails(Code.CANCELLED, () -> desktop().input().send(drag, soon().cancelledBy(cancellation))),
                Thread::startVirtualThread);
        probe().awaitEvents("press", 1);
        assertThat(boundsOf(other())).as("a read during input").isEqualTo(AWAY);
        assertThat(desktop().screen().displays(soon())).hasSameSizeAs(monitors());

        cancellation.cancel();
        dragging.join();

        probe().awaitEvents("release", 1);
        hands().type("a");
        probe().awaitText("a");
    }

    @Test
    default void mixedScriptsArriveExactly() {
        hands().type("Héllo привет 你好 😀 e\u0301 ÄäßΩ\r\n\tx\ry");

        probe().awaitText("Héllo привет 你好 😀 e\u0301 ÄäßΩ\n\tx\ny");
    }

    @Test
    default void keysThatFollowAClickGoToTheClickedWindow() {
        Point elsewhere = boundsOf(other()).center();
        for (int round = 0; round < 10; round++) {
            hands().send(TestDesktop.click(elsewhere));
            hands().press("f7");
            hands().send(TestDesktop.click(DOT));
            hands().type("x");
        }

        probe().awaitText("x".repeat(10));
        assertThat(other().awaitEvents("key", 10))
                .extracting(ProbeWindow.Event::name)
                .containsOnly("F7");
    }
}
