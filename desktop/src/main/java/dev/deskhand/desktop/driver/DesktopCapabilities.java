package dev.deskhand.desktop.driver;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * All that a desktop can do. A wrapper passes it on whole, and a new component must be supplied by every driver. Each
 * is asked for at every use, since it may be loaded late, be replaced after a lost connection, or be refused: see
 * {@link MissingCapabilities}.
 *
 * @param permissions nothing where the system asks its user for none
 */
public record DesktopCapabilities(
        Supplier<Screen> screen,
        Supplier<Input> input,
        Supplier<Windows> windows,
        Supplier<Clipboard> clipboard,
        Supplier<Elements> elements,
        Supplier<AppLauncher> launcher,
        Supplier<Optional<SystemPermissions>> permissions,
        HotkeyListener.Source hotkeys,
        DesktopTransport transport) {
    public DesktopCapabilities withLauncher(AppLauncher other) {
        return new DesktopCapabilities(
                screen, input, windows, clipboard, elements, () -> other, permissions, hotkeys, transport);
    }
}
