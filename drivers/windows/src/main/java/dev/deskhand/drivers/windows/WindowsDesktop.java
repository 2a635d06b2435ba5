package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Ole32.OLE32;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.PolledHotkey;
import dev.deskhand.drivers.common.accessibility.ProviderElements;
import dev.deskhand.drivers.windows.bindings.Ole32;
import dev.deskhand.ui.keys.KeyChord;
import java.util.List;
import java.util.Optional;

/** The desktop of the Windows session that Deskhand runs in. */
public final class WindowsDesktop extends Desktop {
    private final NativeThreads threads = NativeThreads.sideBySide("windows", Win32Queries::usePhysicalPixels);
    private final NativeThreads inputThread = NativeThreads.inOrder("windows-input", Win32Queries::usePhysicalPixels);
    private final NativeThreads automation = NativeThreads.sideBySide("windows-elements", UiaProvider::prepareThread);
    private final NativeThreads shell = NativeThreads.sideBySide(
            "windows-shell",
            () -> OLE32.CoInitializeEx(null, Ole32.COINIT_APARTMENTTHREADED | Ole32.COINIT_DISABLE_OLE1DDE));
    private final GestureInput input = new GestureInput(new WindowsDevices(inputThread), true);
    private final Elements elements = new ProviderElements(new UiaProvider(), automation, this);
    private final Environment environment;

    public WindowsDesktop(Environment environment) {
        this.environment = environment;
    }

    @Override
    public Description describe() {
        return new Description("win32", "windows", "native", "windows", null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> new GdiScreen(threads),
                () -> input,
                () -> new Win32Windows(threads),
                () -> new WindowsClipboard(threads),
                () -> elements,
                () -> new StartMenuLauncher(environment, shell),
                Optional::empty,
                this::listenFor,
                DesktopTransport.LOCAL);
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    private HotkeyListener listenFor(KeyChord chord, Runnable pressed, Deadline deadline) {
        List<VirtualKey> keys =
                threads.call(deadline, "reading the keyboard layout", () -> WindowsDevices.keysOf(chord));
        if (keys.isEmpty()) {
            throw DriverFailures.noSuchKey(chord.key(), "the keyboard layout");
        }
        return new PolledHotkey(() -> keys.stream().allMatch(key -> WindowsDevices.isDown(key.eitherSide())), pressed);
    }

    @Override
    public void close() {
        input.close();
        List.of(threads, inputThread, automation, shell).forEach(NativeThreads::close);
    }
}
