package dev.deskhand.drivers.linux.wayland;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import dev.deskhand.drivers.linux.atspi.AtspiElements;
import dev.deskhand.drivers.linux.launch.UserLauncher;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The desktop of a Wayland login. After the connection is lost, the next call makes another. */
public final class WaylandDesktop extends Desktop {
    private static final Duration CONNECTING = Duration.ofSeconds(5);

    private final Environment environment;
    private final Optional<Path> socket;
    private final Lazy<AtspiElements> elements;
    private final Reconnector<WaylandCapabilities> connection;

    public WaylandDesktop(Environment environment, Deadline deadline) {
        this.environment = environment;
        Path name = Path.of(environment.get("WAYLAND_DISPLAY").orElse("wayland-0"));
        socket = name.isAbsolute()
                ? Optional.of(name)
                : environment
                        .get("XDG_RUNTIME_DIR")
                        .map(folder -> Path.of(folder).resolve(name));
        elements = new Lazy<>(() -> new AtspiElements(AtspiBuses.of(environment), this, true, _ -> List.of()));
        connection = new Reconnector<>(connect(deadline), this::connect);
    }

    /** Whether the environment says that it belongs to a Wayland login. */
    public static boolean isLogin(Environment environment) {
        return environment.get("WAYLAND_DISPLAY").isPresent()
                || environment.get("XDG_SESSION_TYPE").orElse("").equalsIgnoreCase("wayland");
    }

    @Override
    public Description describe() {
        String identity = socket.map(Path::toString).orElse("wayland");
        return new Description("linux", connection.latest().driver, "native", identity, null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> live().screen,
                () -> live().input,
                () -> live().windows().orElseThrow(() -> withheld("its windows")),
                () -> live().clipboard().orElseThrow(() -> withheld("its clipboard")),
                elements::get,
                () -> new UserLauncher(environment),
                () -> live().consent.map(SystemPermissions.class::cast),
                (chord, _, _) -> {
                    throw new Failure(
                            Code.NOT_SUPPORTED,
                            "Wayland lets no program listen for a key",
                            "bind " + chord + " to `deskhand pause` in the desktop's keyboard settings");
                },
                DesktopTransport.LOCAL);
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    @Override
    public void close() {
        elements.ifMade().ifPresent(AtspiElements::close);
        connection.close();
    }

    private WaylandCapabilities live() {
        return connection.live(Deadline.after(CONNECTING));
    }

    private WaylandCapabilities connect(Deadline deadline) {
        if (socket.isEmpty()) {
            return new WaylandCapabilities("XDG_RUNTIME_DIR is not set");
        }
        try {
            WaylandConnection compositor = WaylandConnection.connect(socket.get(), deadline.within(CONNECTING));
            try {
                Path folder = requireNonNull(socket.get().toAbsolutePath().getParent());
                return new WaylandCapabilities(compositor, folder, environment, elements, deadline);
            } catch (Failure e) {
                compositor.close();
                throw e;
            }
        } catch (IOException e) {
            return new WaylandCapabilities(
                    "its compositor does not answer at " + socket.get() + " (" + e.getMessage() + ")");
        }
    }

    private Failure withheld(String what) {
        if (connection.latest().isRefused()) {
            return new Failure(
                    Code.NOT_SUPPORTED,
                    "the user has declined or stopped sharing this desktop, and with it " + what,
                    "use computer_observe and computer_act; computer_permissions with request true asks again");
        }
        return new Failure(
                Code.NOT_SUPPORTED,
                "this Wayland compositor keeps " + what + " from other programs",
                "use computer_observe and computer_act, or work from computer_screenshot");
    }
}
