package dev.deskhand.drivers;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.drivers.atspi.Buses;
import dev.deskhand.drivers.launch.UserLauncher;
import dev.deskhand.drivers.x11.Login;
import dev.deskhand.drivers.x11.X11Desktop;
import dev.deskhand.drivers.x11.wire.NamedEndpoint;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Finds the driver for the desktop that a caller is logged in to. */
final class NativeDesktops {
    private NativeDesktops() {}

    static Desktop open(Children children, Caller caller, Deadline deadline) {
        return attach(caller, deadline);
    }

    static List<Finding> diagnose(Children children, Caller caller, Deadline deadline) {
        var findings = new ArrayList<Finding>();
        try (X11Desktop desktop = attach(caller, deadline.within(Duration.ofSeconds(5)))) {
            List<Rect> monitors =
                    desktop.displays(deadline).stream().map(Display::bounds).toList();
            findings.add(Finding.ok("display", desktop.describe().identity() + ", monitors " + monitors));
            findings.addAll(desktop.diagnose(deadline));
            findings.add(desktop.elements().support(deadline));
        } catch (Failure e) {
            deadline.checkCancelled();
            findings.add(Finding.limited("display", e));
        }
        return findings;
    }

    /** The native calls assume the constants and the calling convention of these two processors. */
    static boolean isLinux() {
        return "Linux".equals(System.getProperty("os.name"))
                && List.of("amd64", "aarch64").contains(System.getProperty("os.arch"));
    }

    private static X11Desktop attach(Caller caller, Deadline deadline) {
        if (!isLinux()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this build drives desktops only on Linux, on x86-64 or AArch64",
                    "browser and language tools still work");
        }
        NamedEndpoint server = Login.server(caller.environment());
        var description = new Desktop.Description(
                "linux", "x11", "native", server.display().toString(), null);
        return new X11Desktop(
                server, description, new UserLauncher(caller.environment()), Buses.of(caller.environment()), deadline);
    }
}
