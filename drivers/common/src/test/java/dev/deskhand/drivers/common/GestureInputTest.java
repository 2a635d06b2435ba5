package dev.deskhand.drivers.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.Failure.Sent;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.drivers.common.InputEvent.Button;
import dev.deskhand.drivers.common.InputEvent.HeldKey;
import dev.deskhand.drivers.common.InputEvent.Motion;
import dev.deskhand.drivers.common.InputEvent.Text;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class GestureInputTest {
    private static final Point HERE = new Point(10, 20);
    private static final Gesture.Button LEFT = Gesture.Button.LEFT;
    private static final Gesture CLICK = new Gesture.Click(HERE, LEFT, 2, List.of(NamedKey.CTRL, NamedKey.SHIFT));

    /** Notes each event, and then lets the test interfere. */
    private static final class RecordingDevices implements InputDevices {
        final List<InputEvent> received = new ArrayList<>();
        Consumer<InputEvent> afterEach = _ -> {};
        Runnable onCheck = () -> {};
        Point pointer = HERE;

        @Override
        public InputPacing pacing() {
            return InputPacing.UNCONFIRMED;
        }

        @Override
        public void check(InputPlan plan, Deadline deadline) {
            onCheck.run();
        }

        @Override
        public Sender begin(InputPlan plan, Deadline deadline) {
            check(plan, deadline);
            return (events, limit) -> {
                limit.checkCancelled();
                received.add(events.remove());
                afterEach.accept(received.getLast());
            };
        }

        @Override
        public Optional<Point> pointer(Deadline deadline) {
            return Optional.of(pointer);
        }

        void failAt(int count) {
            afterEach = _ -> {
                if (received.size() == count) {
                    throw broken();
                }
            };
        }
    }

    private final RecordingDevices devices = new RecordingDevices();
    private final GestureInput input = new GestureInput(devices, true);

    @Test
    void modifiersAreHeldAroundAllClicksAndReleasedInReverse() {
        input.send(CLICK, soon());

        assertThat(devices.received)
                .containsExactly(
                        new Motion(HERE, true),
                        new HeldKey(NamedKey.CTRL, true),
                        new HeldKey(NamedKey.SHIFT, true),
                        new Button(LEFT, true, 1),
                        new InputEvent.Pause(Gesture.PRESS),
                        new Button(LEFT, false, 1),
                        new InputEvent.Pause(Gesture.PRESS),
                        new Button(LEFT, true, 2),
                        new InputEvent.Pause(Gesture.PRESS),
                        new Button(LEFT, false, 2),
                        new HeldKey(NamedKey.SHIFT, false),
                        new HeldKey(NamedKey.CTRL, false));
    }

    @Property(seed = "7")
    void whereverItFailsEachPressIsReleasedExactlyOnce(@ForAll @IntRange(min = 1, max = 12) int failing) {
        var own = new RecordingDevices();
        own.failAt(failing);

        Failure failure = failureOf(() -> new GestureInput(own, true).send(CLICK, soon()));

        var down = new ArrayList<Object>();
        for (InputEvent event : own.received) {
            if (event instanceof Button button) {
                assertThat(button.down() ? down.add(LEFT) : down.remove(LEFT)).isTrue();
            } else if (event instanceof HeldKey key) {
                assertThat(key.down() ? down.add(key.key()) : down.remove(key.key()))
                        .isTrue();
            }
        }
        assertThat(down).isEmpty();
        assertThat(failure.sent())
                .isEqualTo(failing == 1 ? Sent.NOTHING : failing == 2 ? Sent.UNKNOWN : Sent.SOMETHING);
    }

    @Test
    void aCancelledDragStopsMovingAndLetsGo() {
        var stop = new Cancellation();
        devices.afterEach = event -> {
            if (event instanceof Button) {
                stop.cancel();
            }
        };
        var drag = new Gesture.Drag(HERE, new Point(90, 20), LEFT, Duration.ZERO, List.of());

        Failure failure = failureOf(() -> input.send(drag, soon().cancelledBy(stop)));

        assertThat(failure).extracting(Failure::code, Failure::sent).containsExactly(Code.CANCELLED, Sent.SOMETHING);
        assertThat(devices.received)
                .containsExactly(new Motion(HERE, true), new Button(LEFT, true, 1), new Button(LEFT, false, 1));
    }

    @Test
    void aPointerThatDoesNotArrivePressesNothing() {
        devices.pointer = new Point(0, 0);

        Failure failure = failureOf(() -> input.send(CLICK, soon()));

        assertThat(failure).extracting(Failure::code, Failure::sent).containsExactly(Code.NOT_ACTIONABLE, Sent.NOTHING);
        assertThat(devices.received).containsExactly(new Motion(HERE, true));
    }

    @Test
    void whatIsRefusedBeforehandSendsNothingAndSaysSo() {
        Failure untypable = failureOf(() -> input.send(new Gesture.Type("x".repeat(99) + "\u001B"), soon()));
        devices.onCheck = () -> {
            throw broken();
        };

        assertThat(untypable.reason()).contains("U+001B");
        assertThat(List.of(
                        untypable,
                        failureOf(() -> input.send(CLICK, soon())),
                        failureOf(() -> input.validate(CLICK, soon()))))
                .extracting(Failure::sent)
                .containsOnly(Sent.NOTHING);
        assertThat(devices.received).isEmpty();
    }

    @Test
    void aTextThatBreaksOffCountsTheCharactersAsTheCallerDoes() {
        devices.failAt(3);

        Failure failure = failureOf(() -> input.send(new Gesture.Type("😀\r\n" + "x".repeat(60)), soon()));

        assertThat(failure.details()).containsEntry("characters_sent", 32);
        assertThat(failure.reason()).contains("at least 32 of 63");
        assertThat(failure.sent()).isEqualTo(Sent.SOMETHING);
    }

    @Property(seed = "7", tries = 200)
    void piecesAreShortAndEachLineEndIsOneLineFeed(
            @ForAll @StringLength(max = 150) @Chars({'\r', '\n', 'a', '\t'}) String text) {
        List<String> pieces = InputPlan.of(new Gesture.Type(text), InputPacing.UNCONFIRMED)
                .all(Text.class)
                .map(Text::withLineFeeds)
                .toList();

        assertThat(pieces).allMatch(piece -> Texts.length(piece) <= 32);
        assertThat(String.join("", pieces)).isEqualTo(text.replaceAll("\r\n?", "\n"));
    }

    @Test
    void whatIsHeldIsReleasedEvenOnceChecksRefuseAndAtTheLatestOnClosing() {
        var ctrl = new KeyOrButton.OfKey(NamedKey.CTRL);
        input.hold(ctrl, true, soon());
        input.hold(new KeyOrButton.OfButton(LEFT), true, soon());
        devices.onCheck = () -> {
            throw broken();
        };

        input.hold(ctrl, false, soon());
        input.close();

        assertThat(devices.received.subList(2, devices.received.size()))
                .containsExactly(new HeldKey(NamedKey.CTRL, false), new Button(LEFT, false, 1));
    }

    @Test
    void aReleaseDoesNotWaitForTheEndOfALongGesture() {
        var ctrl = new KeyOrButton.OfKey(NamedKey.CTRL);
        input.hold(ctrl, true, soon());
        var begun = new CompletableFuture<Boolean>();
        var released = new CompletableFuture<Boolean>();
        devices.afterEach = event -> {
            if (event instanceof Text) {
                begun.complete(true);
                soon().await(released, "typing");
            }
        };
        var typing =
                CompletableFuture.runAsync(() -> input.send(new Gesture.Type("x"), soon()), Thread::startVirtualThread);
        soon().await(begun, "testing");

        input.hold(ctrl, false, soon());

        assertThat(typing).isNotDone();
        assertThat(devices.received).last().isEqualTo(new HeldKey(NamedKey.CTRL, false));
        released.complete(true);
        typing.join();
    }

    private static Failure failureOf(Runnable work) {
        return catchThrowableOfType(Failure.class, work::run);
    }

    private static Failure broken() {
        return new Failure(Code.DISPLAY_LOST, "it broke", "try again");
    }

    private static Deadline soon() {
        return Deadline.after(Duration.ofSeconds(60));
    }
}
