package dev.deskhand.desktop.driver;

import java.util.List;
import java.util.Optional;

/**
 * The programs' windows, minimised ones included, topmost first.
 *
 * @param omission a clause about the windows that this desktop cannot see, if there may be any
 */
public record WindowList(List<Window> windows, Optional<String> omission) {
    public static WindowList complete(List<Window> windows) {
        return new WindowList(windows, Optional.empty());
    }

    public boolean has(long id) {
        return windows.stream().anyMatch(window -> window.id() == id);
    }
}
