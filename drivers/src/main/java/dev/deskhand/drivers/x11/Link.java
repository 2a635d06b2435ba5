package dev.deskhand.drivers.x11;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.x11.clipboard.X11Clipboard;
import dev.deskhand.drivers.x11.input.X11Input;
import dev.deskhand.drivers.x11.screen.X11Screen;
import dev.deskhand.drivers.x11.server.Extension;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.windows.X11Windows;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Endpoint;
import java.util.function.LongUnaryOperator;

/** Everything that lasts as long as one connection. */
record Link(Server server, X11Screen screen, X11Input input, X11Windows windows, X11Clipboard clipboard) {
    static Link open(Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline) {
        Connection connection = Connection.open(endpoint, deadline);
        try {
            var server = new Server(connection, hostPid, deadline);
            if (server.has(Extension.XWAYLAND)) {
                throw Login.wayland(endpoint.name() + " is XWayland");
            }
            return new Link(
                    server,
                    new X11Screen(server),
                    new X11Input(server),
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
