package dev.deskhand.drivers.x11;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.drivers.x11.screen.X11Screen;
import dev.deskhand.drivers.x11.server.Atom;
import dev.deskhand.drivers.x11.server.Extension;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;

/** Tries what the driver needs of a server. */
final class Checkup {
    private Checkup() {}

    static List<Finding> of(Link link, Deadline deadline) {
        return List.of(manager(link.server(), deadline), input(link.server()), capture(link.screen(), deadline));
    }

    private static Finding manager(Server server, Deadline deadline) {
        int manager = server.manager(deadline);
        return manager != 0
                ? Finding.ok(
                        "window manager",
                        Texts.cut(
                                Texts.oneLine(server.property(manager, Atom.NET_WM_NAME, deadline)
                                        .text()),
                                60))
                : Finding.limited(
                        "window manager",
                        "none that follows EWMH runs, so windows cannot be minimised or maximised",
                        "start one, such as openbox");
    }

    private static Finding input(Server server) {
        return server.has(Extension.XTEST) && server.has(Extension.XKB)
                ? Finding.ok("XTEST", "keys and buttons can be sent")
                : Finding.limited(
                        "XTEST",
                        "the server lacks XTEST or XKEYBOARD, so no input can be sent",
                        "enable both extensions in the X server");
    }

    private static Finding capture(X11Screen screen, Deadline deadline) {
        try (var _ = screen.capture(new Rect(0, 0, 1, 1), deadline)) {
            return screen.sharesMemory()
                    ? Finding.ok("shared memory", "captures use it")
                    : Finding.limited(
                            "shared memory",
                            "the server shares none, so captures are slower",
                            "use a local X server with the MIT-SHM extension");
        } catch (Failure e) {
            return Finding.limited("shared memory", e);
        }
    }
}
