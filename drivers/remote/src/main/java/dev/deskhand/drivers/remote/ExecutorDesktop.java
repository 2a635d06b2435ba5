package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.RemoteScreen;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.ImageFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A desktop behind Deskhand's own executor. What that desktop lacks is refused at the far end. */
public final class ExecutorDesktop implements Desktop, RemoteScreen, Input, Windows, Clipboard, AppLauncher {
    private static final ScreenCapturer.EncodeOptions EXACT = new ScreenCapturer.EncodeOptions(ImageFormat.PNG, 0, 100);

    private final ExecutorClient client;
    private final Description description;
    private final ExecutorHello hello;
    private volatile List<Display> remembered = List.of();

    ExecutorDesktop(ExecutorAddress address, Socket first, ExecutorHello hello) {
        client = new ExecutorClient(address, first);
        description = new Description(hello.platform(), "remote", address.label(), address.label(), null);
        this.hello = hello;
    }

    /** Connects if need be; the result completes, with the cause, when that connection is lost. */
    public CompletableFuture<String> connection(Deadline deadline) {
        return client.connection(deadline);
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
        return new RemoteElements(client);
    }

    @Override
    public AppLauncher launcher() {
        return this;
    }

    @Override
    public Optional<SystemPermissions> permissions() {
        return hello.permissions() ? Optional.of(new RemotePermissions(client)) : Optional.empty();
    }

    @Override
    public void perform(InputAction action, Deadline deadline) {
        client.ask(new ExecutorRequest.Perform(action), deadline);
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        List<Display> displays = client.ask(new ExecutorRequest.Displays(), deadline);
        remembered = displays;
        return displays;
    }

    @Override
    public List<Display> remembered() {
        return remembered;
    }

    @Override
    public ScreenCapturer.EncodedImage encode(Rect area, ScreenCapturer.EncodeOptions options, Deadline deadline) {
        return client.ask(new ExecutorRequest.Photograph(area, options, List.of()), deadline);
    }

    /** The far end does the check, which saves a round trip. */
    @Override
    public Optional<ScreenCapturer.EncodedImage> encode(
            Rect area, ScreenCapturer.EncodeOptions options, List<Display> seen, Deadline deadline) {
        try {
            return Optional.of(client.ask(new ExecutorRequest.Photograph(area, options, seen), deadline));
        } catch (Failure failure) {
            if (failure.code() != Code.STALE_SCREENSHOT) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        return new ScreenCapture.Leased(
                ImageCodec.decode(encode(area, EXACT, deadline).picture().bytes()), () -> {});
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return hello.damage()
                ? Optional.of(deadline -> client.next(ExecutorRequest.Topic.SCREEN, deadline))
                : Optional.empty();
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        client.ask(new ExecutorRequest.Validate(gesture), deadline);
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        perform(new InputAction(gesture, null, null), deadline);
    }

    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        throw new Failure(
                        Code.NOT_SUPPORTED,
                        "this desktop cannot keep a key or a button down",
                        "send a whole chord or drag")
                .withSent(Failure.Sent.NOTHING);
    }

    @Override
    public boolean readsPointer() {
        return hello.readsPointer();
    }

    @Override
    public Point pointer(Deadline deadline) {
        return client.ask(new ExecutorRequest.Pointer(), deadline);
    }

    @Override
    public List<Window> list(Deadline deadline) {
        return client.ask(new ExecutorRequest.ListWindows(), deadline);
    }

    @Override
    public Window get(long id, Deadline deadline) {
        return client.ask(new ExecutorRequest.GetWindow(id), deadline);
    }

    @Override
    public void focus(long id, Deadline deadline) {
        client.ask(new ExecutorRequest.Focus(id), deadline);
    }

    @Override
    public Optional<Window> change(long id, Windows.Change change, Deadline deadline) {
        return client.ask(new ExecutorRequest.ChangeWindow(id, change), deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return client.ask(new ExecutorRequest.WindowAt(point), deadline);
    }

    @Override
    public boolean descends(long pid, long ancestor, Deadline deadline) {
        return client.ask(new ExecutorRequest.Descends(pid, ancestor), deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return client.next(ExecutorRequest.Topic.WINDOWS, deadline);
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        return client.ask(new ExecutorRequest.ReadClipboard(), deadline);
    }

    @Override
    public void write(String text, Deadline deadline) {
        client.ask(new ExecutorRequest.WriteClipboard(text), deadline);
    }

    /** The program's end is not reported, so one that fails is noticed by its missing window. */
    @Override
    public AppLauncher.Started application(String name, Deadline deadline) {
        return new AppLauncher.Started(
                client.ask(new ExecutorRequest.Launch(name), deadline), new CompletableFuture<>());
    }

    @Override
    public AppLauncher.Started command(List<String> command, Deadline deadline) {
        throw new Failure(
                Code.PERMISSION_DENIED, "an executor runs no commands", "give an installed application's name as app");
    }

    @Override
    public long mutationsSent() {
        return client.mutationsSent();
    }

    @Override
    public void close() {
        client.close();
    }
}
