package dev.deskhand.app.product;

import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.drivers.kubernetes.PodProvider;
import dev.deskhand.drivers.linux.sandbox.BubblewrapConnector;
import dev.deskhand.drivers.remote.RemoteConnector;
import dev.deskhand.drivers.remote.container.ContainerProvider;
import dev.deskhand.drivers.remote.guest.GuestConnector;

/** Registers the connector of each kind of desktop that this build can open. */
public final class PlatformDrivers {
    private PlatformDrivers() {}

    // Lambdas, since a constructor reference would load the connector's class at start-up.
    public static DesktopDrivers create(ChildProcesses children, OutputFolders outputs) {
        return new DesktopDrivers(() -> new LoginDesktopConnector())
                .endpoints(() -> new RemoteConnector(), "ws", "wss")
                .sandboxes(
                        () -> new BubblewrapConnector(children, outputs, LoginDesktopConnector.isLinux()),
                        ComputerSettings.BUILT_IN_PROVIDER)
                .sandboxes(
                        () -> new GuestConnector(
                                (site, environment) -> new ContainerProvider(children, site.engine(), environment)),
                        "container")
                .sandboxes(
                        () -> new GuestConnector(
                                (site, environment) -> new PodProvider(site.context(), site.namespace(), environment)),
                        "kubernetes");
    }
}
