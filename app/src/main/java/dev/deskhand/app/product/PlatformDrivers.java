package dev.deskhand.app.product;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.drivers.kubernetes.PodProvider;
import dev.deskhand.drivers.linux.sandbox.BubblewrapConnector;
import dev.deskhand.drivers.remote.RemoteConnector;
import dev.deskhand.drivers.remote.container.ContainerProvider;
import dev.deskhand.drivers.remote.guest.GuestConnector;
import dev.deskhand.drivers.remote.guest.GuestProvider;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The desktops that this build can open. Nothing native, and no client library, is loaded until one is asked for. */
public final class PlatformDrivers implements DesktopDrivers {
    private final ChildProcesses children;
    private final OutputFolders outputs;
    private final Lazy<RemoteConnector> remotes = new Lazy<>(RemoteConnector::new);
    private final Lazy<GuestConnector> guests = new Lazy<>(() -> new GuestConnector(this::provider, remotes.get()));

    public PlatformDrivers(ChildProcesses children, OutputFolders outputs) {
        this.children = children;
        this.outputs = outputs;
    }

    @Override
    public Desktop open(DesktopDrivers.Request request, Caller caller, LiveConfig config, Deadline deadline) {
        return switch (request) {
            case DesktopDrivers.Request.Native _ -> NativeDesktops.open(children, caller, deadline);
            case DesktopDrivers.Request.Sandbox sandbox
            when isBuiltIn(sandbox.provider()) -> bubblewrap(sandbox, caller, deadline);
            case DesktopDrivers.Request.Sandbox sandbox ->
                guests.get().start(sandbox, config.section(ComputerSettings.SECTION), caller, deadline);
            case DesktopDrivers.Request.Remote remote ->
                remotes.get().open(remote, config.section(ComputerSettings.SECTION), caller.folders(), deadline);
        };
    }

    @Override
    public Desktop reattach(String ticket, Caller caller, Deadline deadline) {
        return guests.get().reattach(ticket, caller, deadline);
    }

    @Override
    public void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config) {
        if (!isBuiltIn(request.provider())) {
            guests.get().prepare(request, config.section(ComputerSettings.SECTION), caller);
        }
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        var findings = new ArrayList<>(NativeDesktops.diagnose(children, caller, deadline));
        ComputerSettings settings = config.section(ComputerSettings.SECTION);
        if (!isBuiltIn(settings.sandboxProvider())) {
            findings.add(guests.get().diagnose(settings, caller, deadline));
        } else if (NativeDesktops.isLinux()) {
            findings.addAll(new BubblewrapConnector(children, outputs).diagnose(caller, deadline));
        }
        return findings;
    }

    @Override
    public void close() {
        guests.ifMade().ifPresent(GuestConnector::close);
    }

    private GuestProvider provider(
            String name, @Nullable String engine, @Nullable String context, String namespace, Environment environment) {
        return switch (name) {
            case ContainerProvider.NAME -> new ContainerProvider(children, engine, environment);
            case PodProvider.NAME -> new PodProvider(context, namespace, environment);
            default ->
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "there is no sandbox provider " + Texts.quote(name) + " here",
                        "set sandbox_provider to bubblewrap, container or kubernetes; iii works under `deskhand iii`");
        };
    }

    private Desktop bubblewrap(DesktopDrivers.Request.Sandbox request, Caller caller, Deadline deadline) {
        if (!NativeDesktops.isLinux()) {
            throw new Failure(Code.NOT_SUPPORTED, "bubblewrap runs only on Linux", "set sandbox_provider to container");
        } else if (!request.image().equals(ComputerSettings.BUILT_IN_IMAGE)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "bubblewrap has no image " + Texts.quote(Texts.cut(request.image(), 80)),
                    "use image \"desktop\"");
        }
        return new BubblewrapConnector(children, outputs).start(request.size(), request.network(), caller, deadline);
    }

    private static boolean isBuiltIn(String provider) {
        return provider.equals(ComputerSettings.BUILT_IN_PROVIDER);
    }
}
