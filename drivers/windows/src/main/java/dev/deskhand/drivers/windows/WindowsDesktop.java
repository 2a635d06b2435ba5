package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Ole32.OLE32;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.PolledHotkey;
import dev.deskhand.drivers.common.accessibility.ProviderElements;
import dev.deskhand.drivers.common.ffi.NativeThreads;
import dev.deskhand.drivers.windows.bindings.Ole32;
import dev.deskhand.ui.keys.KeyChord;
import java.util.List;

/** The desktop of the Windows session that Deskhand runs in. */
public final class WindowsDesktop implements Desktop {

    private final NativeThreads threads = NativeThreads.sideBySide("windows", Win32Queries::usePhysicalPixels);
    private final NativeThreads hand = NativeThreads.inOrder("windows-input", Win32Queries::usePhysicalPixels);
    private final NativeThreads automation = NativeThreads.sideBySide("windows-elements", UiaProvider::prepareThread);
    private final NativeThreads shell = NativeThreads.sideBySide(
            "windows-shell",
            () -> OLE32.CoInitializeEx(null, Ole32.COINIT_APARTMENTTHREADED | Ole32.COINIT_DISABLE_OLE1DDE));
    private final GestureInput input = new GestureInput(new WindowsDevices(hand), true);
    private final Elements elements = new ProviderElements(
            new UiaProvider(), automation, new GdiScreen(threads), new Win32Windows(threads)::list);
    private final Environment environment;

    public WindowsDesktop(Environment environment) {
        this.environment = environment;
    }

    @Override
    public Description describe() {
        return new Description("win32", "windows", "native", "windows", null);
    }

    @Override
    public Screen screen() {
        return new GdiScreen(threads);
    }

    @Override
    public Input input() {
        return input;
    }

    @Override
    public Windows windows() {
        return new Win32Windows(threads);
    }

    @Override
    public Clipboard clipboard() {
        return new WindowsClipboard(threads);
    }

    @Override
    public Elements elements() {
        return elements;
    }

    @Override
    public AppLauncher launcher() {
        return new StartMenuLauncher(environment, shell);
    }

    @Override
    public HotkeyListener hotkey(KeyChord chord, Runnable pressed, Deadline deadline) {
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
        List.of(threads, hand, automation, shell).forEach(NativeThreads::close);
    }
}
