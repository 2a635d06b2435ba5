package dev.deskhand.drivers.wayland;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.atspi.AtSpi;
import dev.deskhand.drivers.atspi.Buses;
import dev.deskhand.drivers.atspi.Frames;
import dev.deskhand.drivers.portable.GestureInput;
import dev.deskhand.drivers.wayland.portal.Consent;
import dev.deskhand.drivers.wayland.portal.PortalDevices;
import dev.deskhand.drivers.wayland.portal.PortalScreen;
import dev.deskhand.drivers.wayland.seat.Monitors;
import dev.deskhand.drivers.wayland.seat.Selection;
import dev.deskhand.drivers.wayland.wire.Compositor;
import dev.deskhand.drivers.wayland.wlroots.Screencopy;
import dev.deskhand.drivers.wayland.wlroots.SwayWindows;
import dev.deskhand.drivers.wayland.wlroots.Toplevels;
import dev.deskhand.drivers.wayland.wlroots.VirtualDevices;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways into one connection's compositor: its own protocols where it has them, else the portals. */
final class Means implements AutoCloseable {
    final String driver;
    final Screen screen;
    final GestureInput input;
    final Optional<Consent> consent;

    private final @Nullable Compositor compositor;
    private final Lazy<Optional<Windows>> windows;
    private final Lazy<Optional<Clipboard>> clipboard;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    /** For a login whose compositor is out of reach. */
    Means(String obstacle) {
        var blind = new RefsOnly(obstacle);
        compositor = null;
        driver = "wayland";
        screen = blind;
        input = new GestureInput(blind, false);
        consent = Optional.empty();
        windows = new Lazy<>(Optional::empty);
        clipboard = new Lazy<>(Optional::empty);
    }

    Means(
            Compositor compositor,
            Path runtimeFolder,
            Environment environment,
            Supplier<AtSpi> elements,
            Deadline deadline) {
        this.compositor = compositor;
        closers.push(compositor::close);
        var monitors = new Monitors(compositor);
        var blind = new RefsOnly("it offers neither the wlroots protocols nor a RemoteDesktop portal");
        boolean copies = compositor.offers(Screencopy.MANAGER);
        boolean virtual = compositor.offers(VirtualDevices.POINTERS) && compositor.offers(VirtualDevices.KEYBOARDS);
        consent = copies && virtual ? Optional.empty() : Consent.find(environment, deadline);
        if (consent.isPresent()) {
            var shared = new PortalScreen(consent.get(), monitors);
            closers.push(consent.get()::close);
            closers.push(shared::close);
            driver = "wayland-portal";
            screen = shared;
            input = new GestureInput(
                    new PortalDevices(consent.get(), compositor, monitors, new FocusedField(elements)), false);
        } else {
            driver = copies || virtual ? "wayland-wlroots" : "wayland";
            screen = copies ? screencopy(compositor, monitors) : blind;
            input = new GestureInput(virtual ? new VirtualDevices(compositor, monitors, deadline) : blind, false);
        }
        windows = new Lazy<>(() -> windowsOf(compositor, runtimeFolder, environment));
        clipboard = new Lazy<>(() ->
                Selection.managed(compositor).or(() -> consent.flatMap(_ -> Selection.borrowed(compositor, input))));
    }

    boolean isLost() {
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
        return consent.filter(Consent::isRefused).isPresent();
    }

    private Screen screencopy(Compositor connected, Monitors monitors) {
        var screencopy = new Screencopy(connected, monitors);
        closers.push(screencopy::close);
        return screencopy;
    }

    private Optional<Windows> windowsOf(Compositor connected, Path runtimeFolder, Environment environment) {
        if (connected.isMutter() && consent.isPresent()) {
            var frames = new Frames(Buses.of(environment), connected.pid());
            closers.push(frames::close);
            return Optional.of(new KeyedWindows(frames, input));
        } else if (!connected.offers(Toplevels.MANAGER)) {
            return Optional.empty();
        }
        Optional<SwayWindows> sway = SwayWindows.of(connected, runtimeFolder, environment);
        sway.ifPresent(found -> closers.push(found::close));
        return Optional.of(sway.isPresent() ? sway.get() : new Toplevels(connected));
    }
}
