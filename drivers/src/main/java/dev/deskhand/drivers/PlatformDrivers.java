package dev.deskhand.drivers;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.storage.Outputs;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Drivers;
import dev.deskhand.drivers.atspi.Buses;
import dev.deskhand.drivers.launch.UserLauncher;
import dev.deskhand.drivers.sandbox.Bubblewrap;
import dev.deskhand.drivers.x11.Login;
import dev.deskhand.drivers.x11.X11Desktop;
import dev.deskhand.drivers.x11.wire.NamedEndpoint;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The desktops that this build can open. Nothing native is loaded until one is asked for. */
public final class PlatformDrivers implements Drivers {
    private final Children children;
    private final Outputs outputs;

    public PlatformDrivers(Children children, Outputs outputs) {
        this.children = children;
        this.outputs = outputs;
    }

    @Override
    public Desktop open(Drivers.Request request, Caller caller, Deadline deadline) {
        return switch (request) {
            case Drivers.Request.Native _ -> attach(caller, deadline);
            case Drivers.Request.Sandbox sandbox -> sandbox(sandbox, caller, deadline);
            case Drivers.Request.Remote _ ->
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "this build cannot drive a remote desktop",
                        "leave out endpoint, or use image \"desktop\"");
        };
    }

    @Override
    public List<Finding> diagnose(Caller caller, Deadline deadline) {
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
        if (isLinux()) {
            findings.addAll(new Bubblewrap(children, outputs).diagnose(caller, deadline));
        }
        return findings;
    }

    private static X11Desktop attach(Caller caller, Deadline deadline) {
        requireLinux();
        NamedEndpoint server = Login.server(caller.environment());
        var description = new Desktop.Description(
                "linux", "x11", "native", server.display().toString(), null);
        return new X11Desktop(
                server, description, new UserLauncher(caller.environment()), Buses.of(caller.environment()), deadline);
    }

    private Desktop sandbox(Drivers.Request.Sandbox request, Caller caller, Deadline deadline) {
        requireLinux();
        if (!request.provider().equals("bubblewrap")) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this build has no sandbox provider " + Texts.quote(request.provider()),
                    "set sandbox_provider to bubblewrap");
        }
        if (!request.image().equals("desktop")) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "bubblewrap has no image " + Texts.quote(Texts.cut(request.image(), 80)),
                    "use image \"desktop\"");
        }
        return new Bubblewrap(children, outputs).start(request.size(), request.network(), caller, deadline);
    }

    /** The native calls assume the constants and the calling convention of these two processors. */
    private static boolean isLinux() {
        return "Linux".equals(System.getProperty("os.name"))
                && List.of("amd64", "aarch64").contains(System.getProperty("os.arch"));
    }

    private static void requireLinux() {
        if (!isLinux()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this build drives desktops only on Linux, on x86-64 or AArch64",
                    "browser and language tools still work");
        }
    }
}
