package dev.deskhand.drivers.macos;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Hotkey;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.desktop.driver.Permissions;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.foreign.Workers;
import dev.deskhand.drivers.portable.GestureInput;
import dev.deskhand.drivers.portable.PolledHotkey;
import dev.deskhand.drivers.portable.Refusals;
import dev.deskhand.drivers.tree.TreeElements;
import dev.deskhand.ui.keys.Chord;
import java.util.Optional;

/** The desktop of the macOS session that Deskhand runs in. */
public final class MacDesktop implements Desktop {
    private final Workers workers = Workers.sideBySide("macos", () -> {});
    private final Workers hand = Workers.inOrder("macos-input", () -> {});
    private final Mac mac;
    private final Environment environment;
    private final Screen screen;
    private final GestureInput input;
    private final Windows windows;
    private final Elements elements;

    public MacDesktop(Mac mac, Environment environment) {
        this.mac = mac;
        this.environment = environment;
        screen = new MacScreen(mac, workers);
        input = new GestureInput(new MacDevices(mac, hand), true);
        windows = new MacWindows(mac, workers, screen);
        elements = new TreeElements(new AxProvider(mac), workers, screen, windows::list);
    }

    @Override
    public Description describe() {
        return new Description("darwin", "macos", "native", "macos", null);
    }

    @Override
    public Screen screen() {
        return screen;
    }

    @Override
    public Input input() {
        return input;
    }

    @Override
    public Windows windows() {
        return windows;
    }

    @Override
    public Clipboard clipboard() {
        return new MacClipboard(mac, workers);
    }

    @Override
    public Elements elements() {
        return elements;
    }

    @Override
    public Launcher launcher() {
        return new Bundles(environment);
    }

    @Override
    public Optional<Permissions> permissions() {
        return Optional.of(new Privacy(mac, workers));
    }

    @Override
    public void preflight(Deadline deadline) {
        new Privacy(mac, workers).demandCapture(deadline);
    }

    @Override
    public Hotkey hotkey(Chord chord, Runnable pressed, Deadline deadline) {
        Mac.Stroke key = workers.call(
                        deadline, "reading the keyboard layout", () -> KeyCodes.of(chord, () -> mac.layout(deadline)))
                .orElseThrow(() -> Refusals.noSuchKey(chord.key(), "the keyboard layout"));
        var wanted = new Mac.Stroke(key.code(), KeyCodes.flagsOf(chord.held()));
        return new PolledHotkey(() -> mac.isDown(wanted), pressed);
    }

    @Override
    public void close() {
        input.close();
        hand.close();
        workers.close();
    }
}
