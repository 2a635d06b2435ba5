package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import java.util.function.LongUnaryOperator;

/** The live connection to a server. After one is lost, the next call makes another. */
final class X11Reconnector implements AutoCloseable {
    private final X11Endpoint endpoint;
    private final LongUnaryOperator hostPid;
    private volatile X11Capabilities current;
    private volatile boolean closed;

    X11Reconnector(X11Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline) {
        this.endpoint = endpoint;
        this.hostPid = hostPid;
        current = X11Capabilities.open(endpoint, hostPid, deadline);
    }

    /** The latest one, which may be lost. */
    X11Capabilities latest() {
        return current;
    }

    X11Capabilities live(Deadline deadline) {
        if (closed) {
            throw DriverFailures.sessionEnded();
        }
        X11Capabilities capabilities = current;
        if (!capabilities.isLost()) {
            return capabilities;
        }
        try {
            return adopt(X11Capabilities.open(endpoint, hostPid, deadline));
        } catch (Failure e) {
            throw e.code() != Code.NO_DISPLAY
                    ? e
                    : new Failure(
                            Code.DISPLAY_LOST,
                            endpoint.name() + " has gone",
                            "try again once it is back; the next call reconnects",
                            e);
        }
    }

    /** Callers connect side by side, each under its own deadline, and the first to succeed wins. */
    private synchronized X11Capabilities adopt(X11Capabilities fresh) {
        if (closed || !current.isLost()) {
            fresh.server().connection().close();
        } else {
            current = fresh;
        }
        return current;
    }

    @Override
    public synchronized void close() {
        closed = true;
        current.server().connection().close();
    }
}
