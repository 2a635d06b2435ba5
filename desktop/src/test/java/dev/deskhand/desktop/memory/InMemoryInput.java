package dev.deskhand.desktop.memory;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** Notes each gesture. */
public final class InMemoryInput implements Input {
    public final List<Gesture> received = new CopyOnWriteArrayList<>();
    public final Set<KeyOrButton> held = ConcurrentHashMap.newKeySet();
    /** Runs before a gesture counts as received. It may change the desktop, wait or throw. */
    public volatile BiConsumer<Gesture, Deadline> onGesture = (_, _) -> {};

    private volatile Point pointer = new Point(0, 0);

    InMemoryInput() {}

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        if (gesture instanceof Gesture.Press press && press.chord().key() instanceof Key.Other other) {
            throw other.unknown();
        }
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        validate(gesture, deadline);
        onGesture.accept(gesture, deadline);
        gesture.points().forEach(point -> pointer = point);
        received.add(gesture);
    }

    @Override
    public Point pointer(Deadline deadline) {
        return pointer;
    }

    @Override
    public boolean readsPointer() {
        return true;
    }

    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        if (down) {
            held.add(control);
        } else {
            held.remove(control);
        }
    }
}
