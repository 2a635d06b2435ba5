package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.linux.x11.clipboard.X11Clipboard;
import dev.deskhand.drivers.linux.x11.input.X11Devices;
import dev.deskhand.drivers.linux.x11.screen.X11Screen;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.windows.X11Windows;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import java.util.function.LongUnaryOperator;

/** Everything that lasts as long as one connection. */
record X11Capabilities(
        X11Server server, X11Screen screen, GestureInput input, X11Windows windows, X11Clipboard clipboard) {
    static X11Capabilities open(X11Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline) {
        X11Connection connection = X11Connection.open(endpoint, deadline);
        try {
            var server = new X11Server(connection, hostPid, deadline);
            if (server.has(X11Extension.XWAYLAND)) {
                throw X11Login.wayland(endpoint.name() + " is XWayland");
            }
            return new X11Capabilities(
                    server,
                    new X11Screen(server),
                    new GestureInput(new X11Devices(server), true),
                    new X11Windows(server),
                    new X11Clipboard(server));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    boolean isLost() {
        return server.connection().lost().isDone();
    }
}
