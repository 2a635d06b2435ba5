package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.desktop.driver.MissingCapabilities;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.RemoteScreen;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A desktop behind Deskhand's own executor. What that desktop lacks is refused at the far end. */
public final class ExecutorDesktop extends Desktop implements RemoteScreen, Input, Windows, Clipboard, AppLauncher {
    public static final ScreenCapturer.EncodeOptions EXACT = new ScreenCapturer.EncodeOptions(ImageFormat.PNG, 0, 100);

    private final ExecutorClient client;
    private final Description description;

    private volatile List<Display> remembered = List.of();

    ExecutorDesktop(ExecutorAddress address, ExecutorSocket first) {
        client = new ExecutorClient(address, first);
        description =
                new Description(client.latestHello().platform(), "remote", address.label(), address.label(), null);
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
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> this,
                () -> this,
                () -> this,
                () -> this,
                () -> new RemoteElements(client),
                () -> this,
                () -> client.latestHello().permissions()
                        ? Optional.of(new RemotePermissions(client))
                        : Optional.empty(),
                new MissingCapabilities(description.driver())::hotkey,
                new DesktopTransport(
                        (action, _, deadline) -> client.ask(new ExecutorRequest.Perform(action), deadline),
                        (pid, ancestor, deadline) -> client.ask(new ExecutorRequest.Descends(pid, ancestor), deadline),
                        client.mutationsSent::get));
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        List<Display> displays = client.ask(new ExecutorRequest.ListDisplays(), deadline);
        remembered = displays;
        return displays;
    }

    @Override
    public List<Display> remembered() {
        return remembered;
    }

    /** The far end does the check, which saves a round trip. */
    @Override
    public Optional<ScreenCapturer.EncodedImage> encode(
            Rect area, ScreenCapturer.EncodeOptions options, List<Display> seen, Deadline deadline) {
        try {
            return Optional.of(client.ask(new ExecutorRequest.CaptureImage(area, options, seen), deadline));
        } catch (Failure failure) {
            if (failure.code() != Code.STALE_SCREENSHOT) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        var exact = new ExecutorRequest.CaptureImage(area, EXACT, List.of());
        return ScreenCapture.decode(client.ask(exact, deadline).picture().bytes());
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return client.latestHello().damage()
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
        return client.latestHello().readsPointer();
    }

    @Override
    public Point pointer(Deadline deadline) {
        return client.ask(new ExecutorRequest.GetPointer(), deadline);
    }

    @Override
    public WindowList list(Deadline deadline) {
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
    public boolean kill(long id, Deadline deadline) {
        return client.ask(new ExecutorRequest.Kill(id), deadline);
    }

    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        // An older executor does not know the request.
        return Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED),
                        () -> client.ask(new ExecutorRequest.AwaitProgram(id, work, patience), deadline))
                .orElse(ProgramStatus.UNKNOWN);
    }

    @Override
    public Optional<InputGrab> grab(Deadline deadline) {
        return Failure.tolerating(Set.of(Code.NOT_SUPPORTED), () -> client.ask(new ExecutorRequest.GetGrab(), deadline))
                .flatMap(grab -> grab);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return client.ask(new ExecutorRequest.WindowAt(point), deadline);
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
        throw DriverFailures.commandOutsideSandbox();
    }

    /** Counts a change that reached this desktop by another way than its executor. */
    public void countMutation() {
        client.mutationsSent.incrementAndGet();
    }

    @Override
    public void close() {
        client.close();
    }
}
