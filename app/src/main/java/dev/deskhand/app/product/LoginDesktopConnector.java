package dev.deskhand.app.product;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.NativeConnector;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import dev.deskhand.drivers.linux.launch.UserLauncher;
import dev.deskhand.drivers.linux.wayland.WaylandDesktop;
import dev.deskhand.drivers.linux.x11.X11Desktop;
import dev.deskhand.drivers.linux.x11.wire.X11DisplayEndpoint;
import dev.deskhand.drivers.macos.MacDesktop;
import dev.deskhand.drivers.macos.frameworks.NativeMacSystem;
import dev.deskhand.drivers.windows.WindowsDesktop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Finds the driver for the desktop that a caller is logged in to. */
final class LoginDesktopConnector implements NativeConnector {

    @Override
    public Desktop open(Caller caller, Deadline deadline) {
        if (isLinux()) {
            return onLinux(caller.environment(), deadline);
        } else if (is("Windows")) {
            return new WindowsDesktop(caller.environment());
        } else if (is("Mac")) {
            return new MacDesktop(new NativeMacSystem(), caller.environment());
        }
        throw new Failure(
                Code.NOT_SUPPORTED,
                "Deskhand drives the desktops of Linux, Windows and macOS, on x86-64 or AArch64",
                "browser and language tools still work");
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, Deadline deadline) {
        var findings = new ArrayList<DoctorFinding>();
        try (Desktop desktop = open(caller, deadline.within(Duration.ofSeconds(5)))) {
            findings.add(DoctorFinding.of(
                    "display",
                    () -> desktop.describe().identity() + ", monitors "
                            + desktop.screen().displays(deadline).stream()
                                    .map(Display::bounds)
                                    .toList()));
            if (desktop instanceof X11Desktop x11) {
                findings.addAll(x11.diagnose(deadline));
            } else {
                findings.add(DoctorFinding.ok("driver", desktop.describe().driver()));
                desktop.permissions().ifPresent(system -> findings.add(permissions(system.check(deadline))));
                findings.add(DoctorFinding.of(
                        "windows",
                        () -> desktop.windows().list(deadline).windows().size() + " are open"));
            }
            findings.add(desktop.elements().support(deadline));
        } catch (Failure e) {
            deadline.checkCancelled();
            findings.add(DoctorFinding.limited("display", e));
        }
        return findings;
    }

    static boolean isLinux() {
        return is("Linux");
    }

    /** The native calls assume the constants and the calling conventions of these two processors. */
    private static boolean is(String system) {
        return System.getProperty("os.name", "").startsWith(system)
                && List.of("amd64", "x86_64", "aarch64").contains(System.getProperty("os.arch"));
    }

    private static Desktop onLinux(Environment environment, Deadline deadline) {
        if (!WaylandDesktop.isLogin(environment)) {
            try {
                X11DisplayEndpoint server = X11DisplayEndpoint.ofLogin(environment);
                var description = new Desktop.Description(
                        "linux", "x11", "native", server.display().toString(), null);
                return new X11Desktop(
                        server.endpoint(),
                        description,
                        new UserLauncher(environment),
                        AtspiBuses.of(environment),
                        deadline);
            } catch (Failure e) {
                // The server is XWayland, and a host has stripped the variables that say so.
                if (e.code() != Code.UNSUPPORTED_SESSION) {
                    throw e;
                }
            }
        }
        return new WaylandDesktop(environment, deadline);
    }

    private static DoctorFinding permissions(SystemPermissions.Granted granted) {
        return granted.input() && granted.capture()
                ? DoctorFinding.ok("permissions", "input and screen capture are granted")
                : DoctorFinding.limited(
                        "permissions", "input or screen capture is not granted yet", granted.instruction());
    }
}
