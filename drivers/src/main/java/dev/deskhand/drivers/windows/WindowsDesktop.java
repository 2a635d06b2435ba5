package dev.deskhand.drivers.windows;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Hotkey;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.foreign.Workers;
import dev.deskhand.drivers.portable.GestureInput;
import dev.deskhand.drivers.portable.PolledHotkey;
import dev.deskhand.drivers.portable.Refusals;
import dev.deskhand.drivers.tree.TreeElements;
import dev.deskhand.ui.keys.Chord;
import java.util.List;

/** The desktop of the Windows session that Deskhand runs in. */
public final class WindowsDesktop implements Desktop {
    private static final int APARTMENT_THREADED_WITHOUT_DDE = 6;

    private final Workers workers = Workers.sideBySide("windows", Win32::usePhysicalPixels);
    private final Workers hand = Workers.inOrder("windows-input", Win32::usePhysicalPixels);
    private final Workers automation = Workers.sideBySide("windows-elements", UiaProvider::prepareThread);
    private final Workers shell = Workers.sideBySide(
            "windows-shell", () -> Win32.COM.call("CoInitializeEx", 0, APARTMENT_THREADED_WITHOUT_DDE));
    private final GestureInput input = new GestureInput(new WindowsDevices(hand), true);
    private final Elements elements =
            new TreeElements(new UiaProvider(), automation, new GdiScreen(workers), new TopWindows(workers)::list);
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
        return new GdiScreen(workers);
    }

    @Override
    public Input input() {
        return input;
    }

    @Override
    public Windows windows() {
        return new TopWindows(workers);
    }

    @Override
    public Clipboard clipboard() {
        return new WindowsClipboard(workers);
    }

    @Override
    public Elements elements() {
        return elements;
    }

    @Override
    public Launcher launcher() {
        return new StartMenu(environment, shell);
    }

    @Override
    public Hotkey hotkey(Chord chord, Runnable pressed, Deadline deadline) {
        List<VirtualKey> keys =
                workers.call(deadline, "reading the keyboard layout", () -> WindowsDevices.keysOf(chord));
        if (keys.isEmpty()) {
            throw Refusals.noSuchKey(chord.key(), "the keyboard layout");
        }
        return new PolledHotkey(() -> keys.stream().allMatch(key -> WindowsDevices.isDown(key.eitherSide())), pressed);
    }

    @Override
    public void close() {
        input.close();
        List.of(workers, hand, automation, shell).forEach(Workers::close);
    }
}
