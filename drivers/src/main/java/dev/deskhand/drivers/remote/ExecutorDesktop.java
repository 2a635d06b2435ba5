package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Action;
import dev.deskhand.desktop.driver.Capture;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Damage;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.desktop.driver.Permissions;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.screenshot.Studio;
import dev.deskhand.desktop.wire.Hello;
import dev.deskhand.desktop.wire.Order;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Imaging;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A desktop behind Deskhand's own executor. What that desktop lacks is refused at the far end. */
public final class ExecutorDesktop implements Desktop, Studio, Input, Windows, Clipboard, Launcher {
    private static final Camera.Film EXACT = new Camera.Film(ImageFormat.PNG, 0, 100);

    private final Courier courier;
    private final Description description;
    private final Hello hello;
    private volatile List<Display> remembered = List.of();

    ExecutorDesktop(Address address, Socket first, Hello hello) {
        courier = new Courier(address, first);
        description = new Description(hello.platform(), "remote", address.label(), address.label(), null);
        this.hello = hello;
    }

    /** Connects if need be; the result completes, with the cause, when that connection is lost. */
    public CompletableFuture<String> connection(Deadline deadline) {
        return courier.connection(deadline);
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Screen screen() {
        return this;
    }

    @Override
    public Input input() {
        return this;
    }

    @Override
    public Windows windows() {
        return this;
    }

    @Override
    public Clipboard clipboard() {
        return this;
    }

    @Override
    public Elements elements() {
        return new FarElements(courier);
    }

    @Override
    public Launcher launcher() {
        return this;
    }

    @Override
    public Optional<Permissions> permissions() {
        return hello.permissions() ? Optional.of(new FarPermissions(courier)) : Optional.empty();
    }

    @Override
    public void perform(Action action, Deadline deadline) {
        courier.ask(new Order.Perform(action), deadline);
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        List<Display> displays = courier.ask(new Order.Displays(), deadline);
        remembered = displays;
        return displays;
    }

    @Override
    public List<Display> remembered() {
        return remembered;
    }

    @Override
    public Camera.Print print(Rect area, Camera.Film film, Deadline deadline) {
        return courier.ask(new Order.Photograph(area, film, List.of()), deadline);
    }

    /** The far end does the check, which saves a round trip. */
    @Override
    public Optional<Camera.Print> print(Rect area, Camera.Film film, List<Display> seen, Deadline deadline) {
        try {
            return Optional.of(courier.ask(new Order.Photograph(area, film, seen), deadline));
        } catch (Failure failure) {
            if (failure.code() != Code.STALE_SCREENSHOT) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    @Override
    public Capture capture(Rect area, Deadline deadline) {
        return new Capture.Leased(
                Imaging.decode(print(area, EXACT, deadline).picture().bytes()), () -> {});
    }

    @Override
    public Optional<Damage> damage() {
        return hello.damage() ? Optional.of(deadline -> courier.next(Order.Topic.SCREEN, deadline)) : Optional.empty();
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        courier.ask(new Order.Validate(gesture), deadline);
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        perform(new Action(gesture, null, null), deadline);
    }

    @Override
    public boolean readsPointer() {
        return hello.readsPointer();
    }

    @Override
    public Point pointer(Deadline deadline) {
        return courier.ask(new Order.Pointer(), deadline);
    }

    @Override
    public List<Window> list(Deadline deadline) {
        return courier.ask(new Order.ListWindows(), deadline);
    }

    @Override
    public Window get(long id, Deadline deadline) {
        return courier.ask(new Order.GetWindow(id), deadline);
    }

    @Override
    public void focus(long id, Deadline deadline) {
        courier.ask(new Order.Focus(id), deadline);
    }

    @Override
    public Optional<Window> change(long id, Windows.Change change, Deadline deadline) {
        return courier.ask(new Order.ChangeWindow(id, change), deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return courier.ask(new Order.WindowAt(point), deadline);
    }

    @Override
    public boolean descends(long pid, long ancestor, Deadline deadline) {
        return courier.ask(new Order.Descends(pid, ancestor), deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return courier.next(Order.Topic.WINDOWS, deadline);
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        return courier.ask(new Order.ReadClipboard(), deadline);
    }

    @Override
    public void write(String text, Deadline deadline) {
        courier.ask(new Order.WriteClipboard(text), deadline);
    }

    /** The program's end is not reported, so one that fails is noticed by its missing window. */
    @Override
    public Launcher.Started application(String name, Deadline deadline) {
        return new Launcher.Started(courier.ask(new Order.Launch(name), deadline), new CompletableFuture<>());
    }

    @Override
    public Launcher.Started command(List<String> command, Deadline deadline) {
        throw new Failure(
                Code.PERMISSION_DENIED, "an executor runs no commands", "give an installed application's name as app");
    }

    @Override
    public long deedsSent() {
        return courier.deeds();
    }

    @Override
    public void close() {
        courier.close();
    }
}
