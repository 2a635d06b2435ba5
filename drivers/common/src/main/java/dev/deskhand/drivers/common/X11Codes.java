package dev.deskhand.drivers.common;

import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.keys.NamedKey;

/** How X numbers keys and the pointer's buttons, of which each direction of the wheel is one. */
public final class X11Codes {
    private X11Codes() {}

    public static int button(Gesture.Button button) {
        return switch (button) {
            case LEFT -> 1;
            case MIDDLE -> 2;
            case RIGHT -> 3;
        };
    }

    public static int button(Gesture.Direction direction) {
        return switch (direction) {
            case UP -> 4;
            case DOWN -> 5;
            case LEFT -> 6;
            case RIGHT -> 7;
        };
    }

    public static int keysym(NamedKey key) {
        return switch (key) {
            case SHIFT -> 0xFFE1;
            case RIGHT_SHIFT -> 0xFFE2;
            case CTRL -> 0xFFE3;
            case RIGHT_CTRL -> 0xFFE4;
            case CAPS_LOCK -> 0xFFE5;
            case ALT -> 0xFFE9;
            case RIGHT_ALT -> 0xFFEA;
            case META -> 0xFFEB;
            case RIGHT_META -> 0xFFEC;
            case ENTER -> 0xFF0D;
            case TAB -> 0xFF09;
            case SPACE -> ' ';
            case ESCAPE -> 0xFF1B;
            case BACKSPACE -> 0xFF08;
            case DELETE -> 0xFFFF;
            case INSERT -> 0xFF63;
            case HOME -> 0xFF50;
            case LEFT -> 0xFF51;
            case UP -> 0xFF52;
            case RIGHT -> 0xFF53;
            case DOWN -> 0xFF54;
            case PAGE_UP -> 0xFF55;
            case PAGE_DOWN -> 0xFF56;
            case END -> 0xFF57;
            case PRINT -> 0xFF61;
            case NUM_LOCK -> 0xFF7F;
            case SCROLL_LOCK -> 0xFF14;
            case PAUSE -> 0xFF13;
            case MENU -> 0xFF67;
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 -> 0xFFBE + key.ordinal() - NamedKey.F1.ordinal();
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                0xFFB0 + key.ordinal() - NamedKey.KP_0.ordinal();
            case KP_MULTIPLY -> 0xFFAA;
            case KP_ADD -> 0xFFAB;
            case KP_SUBTRACT -> 0xFFAD;
            case KP_DECIMAL -> 0xFFAE;
            case KP_DIVIDE -> 0xFFAF;
            case KP_ENTER -> 0xFF8D;
        };
    }
}
