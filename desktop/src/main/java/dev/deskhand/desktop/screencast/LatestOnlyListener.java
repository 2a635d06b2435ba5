package dev.deskhand.desktop.screencast;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Stands before a listener that may block: one value is being delivered, one waits, and a newer one replaces that. */
public final class LatestOnlyListener<T> implements Consumer<T> {
    private final Consumer<T> listener;
    private @Nullable T waiting;
    private boolean delivering;

    public LatestOnlyListener(Consumer<T> listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void accept(T value) {
        waiting = value;
        if (!delivering) {
            delivering = true;
            Thread.startVirtualThread(this::deliver);
        }
    }

    private void deliver() {
        for (T value = take(); value != null; value = take()) {
            try {
                listener.accept(value);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(LatestOnlyListener.class).warn("A watcher failed", e);
            }
        }
    }

    private synchronized @Nullable T take() {
        T value = waiting;
        waiting = null;
        delivering = value != null;
        return value;
    }
}
