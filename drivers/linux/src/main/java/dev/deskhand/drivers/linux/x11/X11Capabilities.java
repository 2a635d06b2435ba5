package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.x11.clipboard.X11Clipboard;
import dev.deskhand.drivers.linux.x11.input.X11Devices;
import dev.deskhand.drivers.linux.x11.screen.X11Screen;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.windows.X11Windows;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import java.util.function.LongUnaryOperator;

/** Everything that lasts as long as one connection. */
record X11Capabilities(
        X11Server server, X11Screen screen, GestureInput input, X11Windows windows, X11Clipboard clipboard)
        implements Reconnector.Connected {
    static X11Capabilities open(X11Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline) {
        return X11Server.open(endpoint, hostPid, deadline, server -> {
            if (server.has(X11Extension.XWAYLAND)) {
                throw new Failure(
                        Code.UNSUPPORTED_SESSION,
                        endpoint.name() + " is XWayland, where X11 can neither see the screen nor aim the pointer",
                        "start a sandbox with computer_start image \"desktop\", or log in with an Xorg session;"
                                + " browser and language tools still work");
            }
            return new X11Capabilities(
                    server,
                    new X11Screen(server),
                    new GestureInput(new X11Devices(server), true),
                    new X11Windows(server),
                    new X11Clipboard(server));
        });
    }

    static X11Capabilities reopen(X11Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline) {
        try {
            return open(endpoint, hostPid, deadline);
        } catch (Failure e) {
            String next = "try again once it is back; the next call reconnects";
            throw e.code() != Code.NO_DISPLAY
                    ? e
                    : new Failure(Code.DISPLAY_LOST, endpoint.name() + " has gone", next, e);
        }
    }

    @Override
    public boolean isLost() {
        return server.connection().lost().isDone();
    }

    /** A gesture under way is cancelled first, so that it releases its buttons and gives its keys back. */
    @Override
    public void close() {
        if (!isLost()) {
            input.close();
        }
        server.connection().close();
    }
}
