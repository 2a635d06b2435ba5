package dev.deskhand.desktop.memory;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.EndpointConnector;
import dev.deskhand.desktop.driver.NativeConnector;
import dev.deskhand.desktop.driver.SandboxConnector;
import dev.deskhand.desktop.tools.ComputerFamily;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Every kind of desktop in memory: one real desktop, and a new one for each sandbox and each remote session. */
public final class InMemoryConnectors {
    /** One desktop that was handed out; it has a ticket if it was found again. */
    public record Opened(
            DesktopDrivers.Request request, Optional<String> ticket, Caller caller, InMemoryDesktop desktop) {}

    public final InMemoryDesktop real = new InMemoryDesktop("native");
    public final List<Opened> opened = new CopyOnWriteArrayList<>();
    /** Runs before a desktop is handed out. It may furnish it, wait or throw. */
    public volatile Consumer<Opened> onOpen = _ -> {};

    private final AtomicInteger sandboxes = new AtomicInteger();

    /** For the schemes ws and wss, and the providers bubblewrap and container. */
    public DesktopDrivers drivers() {
        return new DesktopDrivers(Real::new)
                .endpoints(Endpoints::new, "ws", "wss")
                .sandboxes(Sandboxes::new, "bubblewrap")
                .sandboxes(Sandboxes::new, "container");
    }

    /** The {@code computer_*} tools on these desktops. */
    public ComputerFamily family(EventPublisher events) {
        return new ComputerFamily(
                drivers(), new ImageCodec(), new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES), events);
    }

    public InMemoryDesktop last() {
        return opened.getLast().desktop();
    }

    private Desktop handOut(Opened one) {
        onOpen.accept(one);
        opened.add(one);
        return one.desktop();
    }

    private final class Real implements NativeConnector {
        @Override
        public Desktop open(Caller caller, Deadline deadline) {
            return handOut(new Opened(new DesktopDrivers.Request.Native(), Optional.empty(), caller, real));
        }

        @Override
        public List<DoctorFinding> diagnose(Caller caller, Deadline deadline) {
            return List.of();
        }
    }

    private final class Endpoints implements EndpointConnector {
        @Override
        public Desktop open(
                DesktopDrivers.Request.Remote request, Caller caller, LiveConfig config, Deadline deadline) {
            return handOut(new Opened(request, Optional.empty(), caller, new InMemoryDesktop(request.endpoint())));
        }
    }

    private final class Sandboxes implements SandboxConnector {
        @Override
        public Desktop open(
                DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config, Deadline deadline) {
            return handOut(new Opened(
                    request, Optional.empty(), caller, new InMemoryDesktop("sandbox:" + sandboxes.incrementAndGet())));
        }

        @Override
        public Desktop reattach(
                DesktopDrivers.Request.Sandbox request, String ticket, Caller caller, Deadline deadline) {
            return handOut(new Opened(request, Optional.of(ticket), caller, new InMemoryDesktop(ticket)));
        }

        @Override
        public void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config) {}

        @Override
        public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
            return List.of();
        }

        @Override
        public void close() {}
    }
}
