package dev.deskhand.drivers.macos;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.PolledHotkey;
import dev.deskhand.drivers.common.accessibility.ProviderElements;
import dev.deskhand.ui.keys.KeyChord;
import java.util.Optional;

/** The desktop of the macOS session that Deskhand runs in. */
public final class MacDesktop extends Desktop {
    private final NativeThreads threads = NativeThreads.sideBySide("macos", () -> {});
    private final NativeThreads inputThread = NativeThreads.inOrder("macos-input", () -> {});
    private final MacSystem mac;
    private final Environment environment;
    private final Screen screen;
    private final GestureInput input;
    private final Windows windows;
    private final Elements elements;

    public MacDesktop(MacSystem mac, Environment environment) {
        this.mac = mac;
        this.environment = environment;
        screen = new MacScreen(mac, threads);
        input = new GestureInput(new MacDevices(mac, inputThread), true);
        windows = new MacWindows(mac, threads, screen);
        elements = new ProviderElements(new AxProvider(mac), threads, this);
    }

    @Override
    public Description describe() {
        return new Description("darwin", "macos", "native", "macos", null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> screen,
                () -> input,
                () -> windows,
                () -> new MacClipboard(mac, threads),
                () -> elements,
                () -> new AppBundleLauncher(environment),
                () -> Optional.of(new MacPermissions(mac, threads)),
                this::listenFor,
                DesktopTransport.LOCAL);
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    private HotkeyListener listenFor(KeyChord chord, Runnable pressed, Deadline deadline) {
        Optional<MacSystem.KeyStroke> found = threads.call(
                deadline, "reading the keyboard layout", () -> MacKeyCodes.of(chord, () -> mac.layout(deadline)));
        var key = found.orElseThrow(() -> DriverFailures.noSuchKey(chord.key(), "the keyboard layout"));
        var wanted = new MacSystem.KeyStroke(key.code(), MacKeyCodes.flagsOf(chord.held()));
        return new PolledHotkey(() -> mac.isDown(wanted), pressed);
    }

    @Override
    public void close() {
        input.close();
        inputThread.close();
        threads.close();
    }
}
