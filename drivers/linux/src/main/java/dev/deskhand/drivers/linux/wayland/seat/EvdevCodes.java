package dev.deskhand.drivers.linux.wayland.seat;

import dev.deskhand.desktop.driver.Gesture;

/** Linux's numbers for buttons. */
public final class EvdevCodes {
    private EvdevCodes() {}

    public static int of(Gesture.Button button) {
        return switch (button) {
            case LEFT -> 0x110;
            case RIGHT -> 0x111;
            case MIDDLE -> 0x112;
        };
    }

    /** 0 is vertical and 1 horizontal. */
    public static int axis(Gesture.Direction direction) {
        return direction == Gesture.Direction.UP || direction == Gesture.Direction.DOWN ? 0 : 1;
    }

    public static int sign(Gesture.Direction direction) {
        return direction == Gesture.Direction.UP || direction == Gesture.Direction.LEFT ? -1 : 1;
    }
}
