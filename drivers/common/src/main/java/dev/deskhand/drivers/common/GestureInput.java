package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns gestures into device events, and lets go of every key and button however a gesture ends. */
public final class GestureInput implements Input, AutoCloseable {
    /** The most characters that are typed at once. */
    public static final int PIECE = 32;

    /** None of these systems tells when a program has read its keys, and each drops what queues up too long. */
    private static final Duration BETWEEN_PIECES = Duration.ofMillis(16);

    private static final Duration STEP = Duration.ofMillis(16);
    private static final int MIN_STEPS = 8;
    private static final Duration CLEAN_UP = Duration.ofSeconds(1);
    private static final Duration WIND_DOWN = Duration.ofSeconds(4);

    private final InputDevices devices;
    private final boolean readsPointer;
    private final Cancellation closing = new Cancellation();
    private final ReentrantLock sending = new ReentrantLock();
    private final Set<KeyOrButton> gripped = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Point sentTo;

    public GestureInput(InputDevices devices, boolean readsPointer) {
        this.devices = devices;
        this.readsPointer = readsPointer;
    }

    /** Such as {@code U+00E9}. */
    public static String nameOf(int codePoint) {
        return String.format(Locale.ROOT, "U+%04X", codePoint);
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        if (gesture instanceof Gesture.Type(String text)) {
            text.codePoints().forEach(GestureInput::requireTypable);
        } else if (gesture instanceof Gesture.Press(KeyChord(var _, Key.Symbol(int codePoint)))) {
            requireTypable(codePoint);
        }
        devices.check(gesture, deadline);
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        var either = new Cancellation();
        sending.lock();
        try (var _ = either.follow(closing);
                var _ = either.follow(deadline.cancellation())) {
            Deadline guarded = deadline.cancelledBy(either);
            guarded.checkCancelled();
            validate(gesture, guarded);
            if (!devices.begin(gesture, guarded)) {
                carryOut(gesture, guarded);
            }
        } finally {
            sending.unlock();
        }
    }

    /** Only buttons and modifiers: another key would repeat for as long as it is down. */
    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        sending.lock();
        try {
            if (down) {
                validate(new Gesture.Scroll(null, Gesture.Direction.DOWN, 0), deadline);
            }
            grip(control, down, deadline);
        } finally {
            sending.unlock();
        }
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
            deadline.sleep(STEP, "waiting for input to end");
        }
        try {
            work.run();
        } finally {
            sending.unlock();
        }
    }

    /** Cancels a gesture that is under way, and waits until it has let go. */
    @Override
    public void close() {
        closing.cancel();
        try {
            if (sending.tryLock(WIND_DOWN.toMillis(), TimeUnit.MILLISECONDS)) {
                sending.unlock();
            }
            gripped.forEach(control -> grip(control, false, Deadline.after(CLEAN_UP)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Failure _) {
            // The desktop has gone, and with it what was held.
        }
    }

    private void grip(KeyOrButton control, boolean down, Deadline deadline) {
        switch (control) {
            case KeyOrButton.OfButton(Gesture.Button button) -> devices.button(button, down, 1, deadline);
            case KeyOrButton.OfKey(NamedKey key) when key.isModifier() -> devices.modifier(key, down, deadline);
            case KeyOrButton.OfKey _ -> Input.super.hold(control, down, deadline);
        }
        var _ = down ? gripped.add(control) : gripped.remove(control);
    }

    private void carryOut(Gesture gesture, Deadline deadline) {
        switch (gesture) {
            case Gesture.Move move -> reach(move.to(), deadline);
            case Gesture.Click click -> {
                reach(click.at(), deadline);
                holding(click.held(), deadline, () -> {
                    for (int count = 1; count <= click.clicks(); count++) {
                        pressing(click.button(), count, deadline, () -> {});
                    }
                });
            }
            case Gesture.Drag drag -> {
                reach(drag.from(), deadline);
                holding(drag.held(), deadline, () -> pressing(drag.button(), 1, deadline, () -> glide(drag, deadline)));
            }
            case Gesture.Scroll scroll -> {
                scroll.points().forEach(point -> reach(point, deadline));
                for (int tick = 0; tick < scroll.ticks(); tick++) {
                    deadline.check("scrolling");
                    devices.turn(scroll.direction(), deadline);
                }
            }
            case Gesture.Type type -> type(type.text(), deadline);
            case Gesture.Press press -> devices.press(press.chord(), deadline);
        }
    }

    private void reach(Point to, Deadline deadline) {
        moveTo(to, deadline);
        if (readsPointer
                && !Polling.until(
                        Duration.ofMillis(200),
                        deadline,
                        () -> pointer(deadline).equals(to))) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the pointer went to " + pointer(deadline) + " instead of " + to + ", so no button was pressed",
                    "someone is moving it or a program confines it; try again, or press Escape first");
        }
    }

    private void moveTo(Point to, Deadline deadline) {
        devices.moveTo(to, deadline);
        sentTo = to;
    }

    private void glide(Gesture.Drag drag, Deadline deadline) {
        int steps = (int) Math.max(MIN_STEPS, drag.duration().dividedBy(STEP));
        Point way = drag.to().minus(drag.from());
        for (int step = 1; step <= steps; step++) {
            moveTo(drag.from().plus(new Point(way.x() * step / steps, way.y() * step / steps)), deadline);
            // Systems merge motions that a program has not read yet.
            deadline.sleep(Collections.max(List.of(STEP, drag.duration().dividedBy(steps))), "dragging");
        }
    }

    private void holding(List<NamedKey> keys, Deadline deadline, Runnable work) {
        if (keys.isEmpty()) {
            work.run();
            return;
        }
        thenRelease(
                () -> {
                    devices.modifier(keys.getFirst(), true, deadline);
                    holding(keys.subList(1, keys.size()), deadline, work);
                    if (keys.size() == 1) {
                        devices.awaitPointedProgram(deadline);
                    }
                },
                cleanUp -> devices.modifier(keys.getFirst(), false, cleanUp));
    }

    private void pressing(Gesture.Button button, int click, Deadline deadline, Runnable work) {
        deadline.checkCancelled();
        thenRelease(
                () -> {
                    devices.button(button, true, click, deadline);
                    work.run();
                },
                cleanUp -> devices.button(button, false, click, cleanUp));
    }

    /** The release has time of its own, and its failure does not hide an earlier one. */
    public static void thenRelease(Runnable work, Consumer<Deadline> release) {
        try {
            work.run();
        } catch (RuntimeException e) {
            try {
                release.accept(Deadline.after(CLEAN_UP));
            } catch (Failure later) {
                e.addSuppressed(later);
            }
            throw e;
        }
        release.accept(Deadline.after(WIND_DOWN));
    }

    private void type(String text, Deadline deadline) {
        int[] all = text.codePoints().toArray();
        int sent = 0;
        try {
            while (sent < all.length) {
                if (sent > 0) {
                    deadline.sleep(BETWEEN_PIECES, "typing");
                }
                int end = Math.min(all.length, sent + PIECE);
                if (end < all.length && all[end - 1] == '\r' && all[end] == '\n') {
                    end--;
                }
                devices.type(
                        new String(all, sent, end - sent).replace("\r\n", "\n").replace('\r', '\n'), deadline);
                sent = end;
            }
        } catch (Failure e) {
            throw e.noting("at least " + sent + " of " + all.length + " characters were sent")
                    .with("characters_sent", sent);
        }
    }

    private static void requireTypable(int codePoint) {
        if (!Gesture.Type.isTypable(codePoint)) {
            throw Failure.invalid(
                    "no key types " + nameOf(codePoint) + ", so nothing was typed",
                    "remove it, and press keys such as Escape or Backspace with computer_key");
        }
    }
}
