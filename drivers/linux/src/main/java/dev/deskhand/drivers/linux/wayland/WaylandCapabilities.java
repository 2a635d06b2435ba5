package dev.deskhand.drivers.linux.wayland;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import dev.deskhand.drivers.linux.atspi.AtspiElements;
import dev.deskhand.drivers.linux.atspi.AtspiWindowLister;
import dev.deskhand.drivers.linux.wayland.portal.PortalConsent;
import dev.deskhand.drivers.linux.wayland.portal.PortalDevices;
import dev.deskhand.drivers.linux.wayland.portal.PortalScreen;
import dev.deskhand.drivers.linux.wayland.seat.WaylandClipboard;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wlroots.ForeignToplevelWindows;
import dev.deskhand.drivers.linux.wayland.wlroots.ScreencopyScreen;
import dev.deskhand.drivers.linux.wayland.wlroots.SwayWindows;
import dev.deskhand.drivers.linux.wayland.wlroots.WlrootsDevices;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways into one connection's compositor: its own protocols where it has them, else the portals. */
final class WaylandCapabilities implements Reconnector.Connected {
    final String driver;
    final Screen screen;
    final GestureInput input;
    final Optional<PortalConsent> consent;

    private final @Nullable WaylandConnection compositor;
    private final Lazy<Optional<Windows>> windows;
    private final Lazy<Optional<Clipboard>> clipboard;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    /** For a login whose compositor is out of reach. */
    WaylandCapabilities(String obstacle) {
        var unavailable = new UnavailableScreenAndInput(obstacle);
        compositor = null;
        driver = "wayland";
        screen = unavailable;
        input = new GestureInput(unavailable, false);
        consent = Optional.empty();
        windows = new Lazy<>(Optional::empty);
        clipboard = new Lazy<>(Optional::empty);
    }

    WaylandCapabilities(
            WaylandConnection compositor,
            Path runtimeFolder,
            Environment environment,
            Supplier<AtspiElements> elements,
            Deadline deadline) {
        this.compositor = compositor;
        closers.push(compositor::close);
        var monitors = new WaylandOutputs(compositor);
        var unavailable =
                new UnavailableScreenAndInput("it offers neither the wlroots protocols nor a RemoteDesktop portal");
        boolean copies = compositor.offers(ScreencopyScreen.MANAGER);
        boolean virtual = compositor.offers(WlrootsDevices.POINTERS) && compositor.offers(WlrootsDevices.KEYBOARDS);
        consent = copies && virtual ? Optional.empty() : PortalConsent.find(environment, deadline);
        if (consent.isPresent()) {
            var shared = new PortalScreen(consent.get(), monitors);
            closers.push(consent.get()::close);
            closers.push(shared::close);
            driver = "wayland-portal";
            screen = shared;
            input = new GestureInput(new PortalDevices(consent.get(), compositor, monitors, elements), false);
        } else {
            driver = copies || virtual ? "wayland-wlroots" : "wayland";
            screen = copies ? new ScreencopyScreen(compositor, monitors) : unavailable;
            if (screen instanceof ScreencopyScreen screencopy) {
                closers.push(screencopy::close);
            }
            input = new GestureInput(virtual ? new WlrootsDevices(compositor, monitors, deadline) : unavailable, false);
        }
        windows = new Lazy<>(() -> windowsOf(compositor, runtimeFolder, environment));
        clipboard = new Lazy<>(() -> WaylandClipboard.managed(compositor)
                .or(() -> consent.flatMap(_ -> WaylandClipboard.borrowed(compositor, input))));
    }

    @Override
    public boolean isLost() {
        return compositor == null || compositor.lost().isDone();
    }

    Optional<Windows> windows() {
        return isRefused() ? Optional.empty() : windows.get();
    }

    Optional<Clipboard> clipboard() {
        return isRefused() ? Optional.empty() : clipboard.get();
    }

    @Override
    public void close() {
        input.close();
        closers.forEach(Runnable::run);
    }

    /** A user who has said no to the portal has not agreed to the ways around it either. */
    boolean isRefused() {
        return consent.filter(PortalConsent::isRefused).isPresent();
    }

    private Optional<Windows> windowsOf(WaylandConnection connected, Path runtimeFolder, Environment environment) {
        if (connected.isMutter() && consent.isPresent()) {
            var lister = new AtspiWindowLister(AtspiBuses.of(environment), connected.pid());
            closers.push(lister::close);
            return Optional.of(new GnomeWindows(lister, input));
        } else if (!connected.offers(ForeignToplevelWindows.MANAGER)) {
            return Optional.empty();
        }
        Optional<SwayWindows> sway = SwayWindows.of(connected, runtimeFolder, environment);
        sway.ifPresent(found -> closers.push(found::close));
        return Optional.of(sway.isPresent() ? sway.get() : new ForeignToplevelWindows(connected));
    }
}
