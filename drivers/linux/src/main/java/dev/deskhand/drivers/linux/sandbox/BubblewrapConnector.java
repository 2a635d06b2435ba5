package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.SandboxConnector;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.drivers.linux.x11.X11Desktop;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Starts sandbox desktops under bubblewrap. They end with this process, and none is started ahead. */
public record BubblewrapConnector(ChildProcesses children, OutputFolders outputs, boolean onLinux)
        implements SandboxConnector {
    private static final Duration BOOT_PATIENCE = Duration.ofSeconds(30);
    private static final int MAX_SIDE = 8192;

    @Override
    public Desktop open(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config, Deadline deadline) {
        Size size = request.size();
        if (!onLinux) {
            throw new Failure(Code.NOT_SUPPORTED, "bubblewrap runs only on Linux", "set sandbox_provider to container");
        } else if (!request.image().equals(ComputerSettings.BUILT_IN_IMAGE)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "bubblewrap has no image " + Texts.quote(request.image(), 80),
                    "use image \"desktop\"");
        } else if (Math.min(size.width(), size.height()) < 1 || Math.max(size.width(), size.height()) > MAX_SIDE) {
            throw Failure.invalid("a sandbox cannot be " + size, "keep each side between 1 and " + MAX_SIDE);
        }
        Path bwrap = SandboxRequirements.desktop(caller.environment());
        Path slirp = request.network() ? SandboxRequirements.network(caller.environment()) : null;
        // With our process id, so that two processes that start one in the same millisecond do not share a folder.
        String id = outputs.freshName() + "-" + ProcessHandle.current().pid();
        Path exchange = outputs.folder(caller.workspace(), "exchange/" + id);
        var sandbox = new BubblewrapSandbox(
                children,
                BubblewrapCommand.desktop(
                        bwrap,
                        size,
                        exchange,
                        config.section(ComputerSettings.SECTION).sandboxReadOnly()),
                exchange);
        Deadline boot = deadline.within(BOOT_PATIENCE);
        X11Desktop x11 = null;
        try {
            // Our own loading, the network and the X handshake all happen while the parts inside are starting.
            sandbox.awaitEntry(boot);
            if (slirp != null) {
                sandbox.connectNetwork(slirp, children, boot);
            }
            var description = new Desktop.Description("linux", "x11", "sandbox:" + id, "sandbox:" + id, exchange);
            sandbox.await(sandbox.init.serving, boot);
            x11 = new X11Desktop(sandbox.server(), description, new SandboxLauncher(sandbox), sandbox.buses(), boot);
            sandbox.await(sandbox.init.ready, boot);
            Thread.startVirtualThread(sandbox::provideSettings);
            return new SandboxDesktop(sandbox, x11);
        } catch (RuntimeException e) {
            sandbox.close();
            Optional.ofNullable(x11).ifPresent(X11Desktop::close);
            throw e;
        }
    }

    @Override
    public Desktop reattach(DesktopDrivers.Request.Sandbox request, String ticket, Caller caller, Deadline deadline) {
        throw new Failure(Code.NOT_SUPPORTED, "this kind of sandbox cannot be found again", "start another");
    }

    @Override
    public void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config) {}

    @Override
    public void close() {}

    /** Really makes the namespaces, since many things can forbid them. */
    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return !onLinux
                ? List.of()
                : List.of(
                        DoctorFinding.of("sandbox", () -> tryIsolation(caller, deadline)),
                        DoctorFinding.of("sandbox network", () -> {
                            var _ = SandboxRequirements.network(caller.environment());
                            return "slirp4netns is ready";
                        }),
                        DoctorFinding.of("sandbox elements", SandboxRequirements::toolkitBridges));
    }

    private String tryIsolation(Caller caller, Deadline deadline) {
        var command = new ArrayList<>(BubblewrapCommand.isolation(SandboxRequirements.desktop(caller.environment())));
        command.add("true");
        try (ChildProcess child = children.start(command, Path.of("/"), BubblewrapCommand.INSIDE)) {
            if (deadline.await(child.exit(), "trying bubblewrap") != 0) {
                throw SandboxRequirements.refused(child.lastErrors(3));
            }
            return "bubblewrap works";
        } catch (IOException e) {
            throw SandboxRequirements.refused(String.valueOf(e.getMessage()));
        }
    }
}
