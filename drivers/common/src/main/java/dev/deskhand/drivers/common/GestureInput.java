package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The input of every desktop that has devices: it plans each gesture, has it checked, and delivers one at a time. */
public final class GestureInput implements Input, AutoCloseable {
    private static final Duration ARRIVAL = Duration.ofMillis(200);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(16);

    private final InputDevices devices;
    private final boolean readsPointer;
    private final Cancellation closing = new Cancellation();
    private final ReentrantLock sending = new ReentrantLock();

    /** What pressed each also releases it, so that no check or wait can stand in the way. */
    private final Map<KeyOrButton, InputDevices.Sender> held = new ConcurrentHashMap<>();

    private volatile @Nullable Point sentTo;

    public GestureInput(InputDevices devices, boolean readsPointer) {
        this.devices = devices;
        this.readsPointer = readsPointer;
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        try {
            devices.check(plan(gesture), deadline);
        } catch (Failure refusal) {
            throw refusal.withSent(Failure.Sent.NOTHING);
        }
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        InputPlan plan = SendTracker.sendingNothing(() -> plan(gesture));
        alone(deadline, guarded -> deliver(plan, begin(plan, guarded), guarded));
    }

    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        var plan = new InputPlan(List.of(eventOf(control, down)), List.of());
        InputDevices.Sender holder = held.get(control);
        if (holder != null && !down) {
            afterGesture(InputDelivery.CLEAN_UP, () -> deliver(plan, holder, deadline));
            held.remove(control);
            return;
        }
        alone(deadline, guarded -> {
            InputDevices.Sender sender = holder != null ? holder : begin(plan, guarded);
            deliver(plan, sender, guarded);
            if (down) {
                held.put(control, sender);
            }
        });
    }

    @Override
    public boolean readsPointer() {
        return readsPointer;
    }

    @Override
    public Point pointer(Deadline deadline) {
        return devices.pointer(deadline)
                .or(() -> Optional.ofNullable(sentTo))
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED, "this desktop does not tell where the pointer is", "move it first"));
    }

    /** Runs work between gestures. */
    public void whileIdle(Deadline deadline, Runnable work) {
        while (!sending.tryLock()) {
            deadline.sleep(LOOK_AGAIN, "waiting for input to end");
        }
        try {
            work.run();
        } finally {
            sending.unlock();
        }
    }

    /** Cancels a gesture that is under way, waits until it has let go, and releases what is held. */
    @Override
    public void close() {
        closing.cancel();
        try {
            afterGesture(
                    InputDelivery.WIND_DOWN,
                    () -> held.forEach((control, sender) -> sender.sendNext(
                            new ArrayDeque<>(List.of(eventOf(control, false))),
                            Deadline.after(InputDelivery.CLEAN_UP))));
        } catch (Failure _) {
            // The desktop has gone, and with it what was held.
        }
        held.clear();
    }

    private InputPlan plan(Gesture gesture) {
        InputPlan plan = InputPlan.of(gesture, devices.pacing());
        plan.text().codePoints().forEach(GestureInput::requireTypable);
        for (KeyChord chord : plan.chords()) {
            if (chord.key() instanceof Key.Symbol(int codePoint)) {
                requireTypable(codePoint);
            }
        }
        return plan;
    }

    private void alone(Deadline deadline, Consumer<Deadline> work) {
        var either = new Cancellation();
        sending.lock();
        try (var _ = either.follow(closing);
                var _ = either.follow(deadline.cancellation())) {
            work.accept(deadline.cancelledBy(either));
        } finally {
            sending.unlock();
        }
    }

    /** For a release, which must get through even beside a gesture that goes on and on. */
    private void afterGesture(Duration patience, Runnable release) {
        boolean locked = false;
        try {
            locked = sending.tryLock(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        try {
            release.run();
        } finally {
            if (locked) {
                sending.unlock();
            }
        }
    }

    private InputDevices.Sender begin(InputPlan plan, Deadline deadline) {
        return SendTracker.sendingNothing(() -> {
            deadline.checkCancelled();
            return devices.begin(plan, deadline);
        });
    }

    private void deliver(InputPlan plan, InputDevices.Sender sender, Deadline deadline) {
        new InputDelivery(plan, sender).run(motion -> onMoved(motion, deadline), deadline);
    }

    private void onMoved(InputEvent.Motion motion, Deadline deadline) {
        sentTo = motion.to();
        if (motion.mustArrive()
                && readsPointer
                && devices.pacing() == InputPacing.UNCONFIRMED
                && !Polling.until(ARRIVAL, deadline, () -> pointer(deadline).equals(motion.to()))) {
            throw DriverFailures.pointerMissed(pointer(deadline), motion.to());
        }
    }

    private static InputEvent eventOf(KeyOrButton control, boolean down) {
        return switch (control) {
            case KeyOrButton.OfButton(Gesture.Button button) -> new InputEvent.Button(button, down, 1);
            case KeyOrButton.OfKey(Key key) -> new InputEvent.HeldKey(key, down);
        };
    }

    private static void requireTypable(int codePoint) {
        if (!Gesture.Type.isTypable(codePoint)) {
            throw DriverFailures.untypable(codePoint);
        }
    }
}
