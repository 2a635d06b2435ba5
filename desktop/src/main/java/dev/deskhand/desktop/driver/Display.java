package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;

/**
 * One monitor. Its components are the fields that {@code computer_displays} prints.
 *
 * @param scale how much the system enlarges the interface; it plays no part in mapping points
 */
public record Display(int id, int x, int y, int width, int height, double scale, boolean primary, String name) {
    public static Display of(int id, Rect area, double scale, boolean primary, String name) {
        return new Display(id, area.x(), area.y(), area.w(), area.h(), scale, primary, name);
    }

    public Rect bounds() {
        return new Rect(x, y, width, height);
    }

    /** The primary monitor, or the first if none is primary. */
    public static Display main(List<Display> displays) {
        return displays.stream().filter(Display::primary).findFirst().orElse(displays.getFirst());
    }

    public static Display withId(List<Display> displays, int id) {
        return displays.stream()
                .filter(display -> display.id == id)
                .findFirst()
                .orElseThrow(() -> Failure.invalid(
                        "there is no display " + id,
                        "use one of " + displays.stream().map(Display::id).toList()));
    }

    /** All that can be captured, the gaps between monitors included. */
    public static Rect union(List<Display> displays) {
        return displays.stream().map(Display::bounds).reduce(Rect::union).orElseThrow();
    }
}
