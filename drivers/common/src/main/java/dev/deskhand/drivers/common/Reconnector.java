package dev.deskhand.drivers.common;

import dev.deskhand.core.time.Deadline;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The live connection to a part of the system. It is made on first use, and again once it has been lost. */
public final class Reconnector<C extends Reconnector.Connected> implements AutoCloseable {
    /** What lasts as long as one connection. */
    public interface Connected {
        boolean isLost();

        void close();
    }

    private final Function<Deadline, C> connect;
    private volatile @Nullable C current;
    private volatile boolean closed;

    public Reconnector(@Nullable C first, Function<Deadline, C> connect) {
        current = first;
        this.connect = connect;
    }

    /** The latest one, which may be lost. There must have been one. */
    public C latest() {
        return Objects.requireNonNull(current);
    }

    /** Callers connect side by side, so that each waits only until its own deadline. The first to succeed wins. */
    public C live(Deadline deadline) {
        C known = current;
        if (!closed && (known == null || known.isLost())) {
            C spare = adopt(connect.apply(deadline));
            if (spare != null) {
                spare.close();
            }
        }
        if (closed) {
            throw DriverFailures.sessionEnded();
        }
        return latest();
    }

    @Override
    public void close() {
        C last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        if (last != null) {
            last.close();
        }
    }

    /** Returns the one that is no longer needed. */
    private synchronized @Nullable C adopt(C fresh) {
        C before = current;
        if (closed || (before != null && !before.isLost())) {
            return fresh;
        }
        current = fresh;
        return before;
    }
}
