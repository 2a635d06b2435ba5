package dev.deskhand.desktop.element;

import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;

/** How the pointer is pressed, wherever that is. */
public record PointerPress(Gesture.Button button, int clicks, List<NamedKey> held) {
    public static final PointerPress PLAIN = new PointerPress(Gesture.Button.LEFT, 1, List.of());
    static final PointerPress RIGHT = new PointerPress(Gesture.Button.RIGHT, 1, List.of());

    Gesture at(Point point) {
        return new Gesture.Click(point, button, clicks, held);
    }
}
