package dev.deskhand.drivers.common;

import dev.deskhand.desktop.driver.Gesture;

/** How X numbers the pointer's buttons, of which each direction of the wheel is one. */
public final class X11Buttons {
    private X11Buttons() {}

    public static int of(Gesture.Button button) {
        return switch (button) {
            case LEFT -> 1;
            case MIDDLE -> 2;
            case RIGHT -> 3;
        };
    }

    public static int of(Gesture.Direction direction) {
        return switch (direction) {
            case UP -> 4;
            case DOWN -> 5;
            case LEFT -> 6;
            case RIGHT -> 7;
        };
    }
}
