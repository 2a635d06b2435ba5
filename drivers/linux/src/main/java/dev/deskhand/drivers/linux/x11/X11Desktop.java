package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import dev.deskhand.drivers.linux.atspi.AtspiElements;
import dev.deskhand.drivers.linux.x11.input.X11Hotkey;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A desktop on an X server. Its capabilities outlive a restart of the server. */
public final class X11Desktop extends Desktop implements Screen, Input, Windows, Clipboard {
    private final Description description;
    private final AppLauncher launcher;
    private final X11Endpoint endpoint;
    private final Reconnector<X11Capabilities> connection;
    private final Lazy<AtspiElements> elements;

    /**
     * Connects.
     *
     * @param buses where its elements are, and how its process ids turn into ours
     */
    public X11Desktop(
            X11Endpoint endpoint, Description description, AppLauncher launcher, AtspiBuses buses, Deadline deadline) {
        this.description = description;
        this.launcher = launcher;
        this.endpoint = endpoint;
        connection = new Reconnector<>(
                X11Capabilities.open(endpoint, buses.hostPid(), deadline),
                later -> X11Capabilities.reopen(endpoint, buses.hostPid(), later));
        elements = new Lazy<>(() -> new AtspiElements(
                buses, this, false, later -> X11PopUps.of(connection.live(later).server(), later)));
    }

    /** Completes when the present connection ends. */
    public CompletableFuture<Failure> lost() {
        return connection.latest().server().connection().lost();
    }

    /** What works on this server. */
    public List<DoctorFinding> diagnose(Deadline deadline) {
        X11Capabilities live = connection.live(deadline);
        return X11Diagnosis.of(live.server(), live.screen(), deadline);
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> this,
                () -> this,
                () -> this,
                () -> this,
                elements::get,
                () -> launcher,
                Optional::empty,
                (chord, pressed, deadline) -> X11Hotkey.open(endpoint, chord, pressed, deadline),
                DesktopTransport.LOCAL);
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        return connection.live(deadline).screen().displays(deadline);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        return connection.live(deadline).screen().capture(area, deadline);
    }

    @Override
    public Optional<ScreenDamage> damage() {
        if (connection.latest().screen().damage().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(deadline -> {
            Optional<ScreenDamage> now = connection.live(deadline).screen().damage();
            return now.isPresent() ? now.get().next(deadline) : new CompletableFuture<>();
        });
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        connection.live(deadline).input().validate(gesture, deadline);
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        connection.live(deadline).input().send(gesture, deadline);
    }

    @Override
    public boolean readsPointer() {
        return true;
    }

    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        connection.live(deadline).input().hold(control, down, deadline);
    }

    @Override
    public Point pointer(Deadline deadline) {
        return connection.live(deadline).input().pointer(deadline);
    }

    @Override
    public WindowList list(Deadline deadline) {
        return connection.live(deadline).windows().list(deadline);
    }

    @Override
    public Window get(long id, Deadline deadline) {
        return connection.live(deadline).windows().get(id, deadline);
    }

    @Override
    public void focus(long id, Deadline deadline) {
        connection.live(deadline).windows().focus(id, deadline);
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        return connection.live(deadline).windows().change(id, change, deadline);
    }

    @Override
    public boolean kill(long id, Deadline deadline) {
        return connection.live(deadline).windows().kill(id, deadline);
    }

    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        return connection.live(deadline).windows().awaitProgram(id, work, patience, deadline);
    }

    @Override
    public Optional<InputGrab> grab(Deadline deadline) {
        return connection.live(deadline).windows().grab(deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return connection.live(deadline).windows().at(point, deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return connection.live(deadline).windows().nextChange(deadline);
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        return connection.live(deadline).clipboard().read(deadline);
    }

    @Override
    public void write(String text, Deadline deadline) {
        connection.live(deadline).clipboard().write(text, deadline);
    }

    @Override
    public void close() {
        connection.close();
        elements.ifMade().ifPresent(AtspiElements::close);
    }
}
