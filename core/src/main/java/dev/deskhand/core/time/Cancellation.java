package dev.deskhand.core.time;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request to give up, made at most once, with the failure that the cancelled work reports. */
public final class Cancellation {
    /** Ends an interest in a cancellation. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final List<Runnable> listeners = Collections.synchronizedList(new ArrayList<>());
    private volatile @Nullable Failure reason;

    public void cancel() {
        cancel(new Failure(Code.CANCELLED, "the call was cancelled", "check the state before repeating it")
                .with("cancelled", true));
    }

    public void cancel(Failure why) {
        List<Runnable> waiting;
        synchronized (listeners) {
            if (reason != null) {
                return;
            }
            reason = why;
            waiting = List.copyOf(listeners);
            listeners.clear();
        }
        waiting.forEach(Runnable::run);
    }

    public Optional<Failure> reason() {
        return Optional.ofNullable(reason);
    }

    /** Runs the listener on the cancelling thread, or at once if that has happened. It must not block. */
    public Registration onCancel(Runnable listener) {
        synchronized (listeners) {
            if (reason == null) {
                listeners.add(listener);
                return () -> listeners.remove(listener);
            }
        }
        listener.run();
        return () -> {};
    }

    /** Cancels this one too when the other is cancelled. */
    public Registration follow(Cancellation other) {
        return other.onCancel(() -> cancel(other.reason().orElseThrow()));
    }
}
