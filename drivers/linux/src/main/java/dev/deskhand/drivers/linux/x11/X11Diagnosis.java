package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.screen.X11Screen;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;

/** Tries what the driver needs of a server. */
final class X11Diagnosis {
    private X11Diagnosis() {}

    static List<DoctorFinding> of(X11Server server, X11Screen screen, Deadline deadline) {
        return List.of(manager(server, deadline), input(server), capture(screen, deadline));
    }

    private static DoctorFinding manager(X11Server server, Deadline deadline) {
        int manager = server.manager(deadline);
        if (manager == 0) {
            return DoctorFinding.limited(
                    "window manager",
                    "none that follows EWMH runs, so windows cannot be minimised or maximised",
                    "start one, such as openbox");
        }
        String name = server.property(manager, X11Atom.NET_WM_NAME, deadline).text();
        return DoctorFinding.ok("window manager", Texts.cut(Texts.oneLine(name), 60));
    }

    private static DoctorFinding input(X11Server server) {
        return server.has(X11Extension.XTEST) && server.has(X11Extension.XKB)
                ? DoctorFinding.ok("XTEST", "keys and buttons can be sent")
                : DoctorFinding.limited(
                        "XTEST",
                        "the server lacks XTEST or XKEYBOARD, so no input can be sent",
                        "enable both extensions in the X server");
    }

    private static DoctorFinding capture(X11Screen screen, Deadline deadline) {
        try (var _ = screen.capture(new Rect(0, 0, 1, 1), deadline)) {
            return screen.sharesMemory()
                    ? DoctorFinding.ok("shared memory", "captures use it")
                    : DoctorFinding.limited(
                            "shared memory",
                            "the server shares none, so captures are slower",
                            "use a local X server with the MIT-SHM extension");
        } catch (Failure e) {
            return DoctorFinding.limited("shared memory", e);
        }
    }
}
