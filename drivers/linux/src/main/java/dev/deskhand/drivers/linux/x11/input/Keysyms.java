package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.time.Lazy;
import dev.deskhand.drivers.linux.system.XkbCommon;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;

/** X's names for what a key means. */
public final class Keysyms {
    public static final int RETURN = 0xFF0D;
    public static final int TAB = 0xFF09;
    public static final int SHIFT = 0xFFE1;
    public static final int NUM_LOCK = 0xFF7F;
    public static final int LEVEL_THREE = 0xFE03;

    private static final int UNICODE = 0x0100_0000;
    private static final int F1 = 0xFFBE;
    private static final int KP_0 = 0xFFB0;

    private final Lazy<XkbCommon> tables = new Lazy<>(XkbCommon::new);

    /** The keysym that every toolkit reads as this character. */
    public static int direct(int codePoint) {
        return switch (codePoint) {
            case '\n', '\r' -> RETURN;
            case '\t' -> TAB;
            default -> codePoint < 0x100 ? codePoint : UNICODE | codePoint;
        };
    }

    /** The keysym that layouts use for this character, which for many alphabets is older than Unicode. */
    public int customary(int codePoint) {
        return codePoint < 0x100 ? direct(codePoint) : tables.get().keysymOf(codePoint);
    }

    /** The keysym for any key of a chord. */
    public int of(Key key) {
        return switch (key) {
            case NamedKey named -> of(named);
            case Key.Symbol(int codePoint) -> direct(codePoint);
            case Key.Other other -> named(other);
        };
    }

    private int named(Key.Other key) {
        int keysym = key.name().matches("\\w{1,64}") ? tables.get().keysymNamed(key.name()) : 0;
        if (keysym == 0) {
            throw key.unknown();
        }
        return keysym;
    }

    /** Whether pressing it changes the keyboard's state, so that a borrowed key could not stand in for it. */
    public static boolean changesState(int keysym) {
        return (keysym >= SHIFT && keysym <= 0xFFEE) || (keysym >= 0xFE01 && keysym <= 0xFE13) || keysym == NUM_LOCK;
    }

    public static int of(NamedKey key) {
        return switch (key) {
            case SHIFT -> SHIFT;
            case RIGHT_SHIFT -> 0xFFE2;
            case CTRL -> 0xFFE3;
            case RIGHT_CTRL -> 0xFFE4;
            case CAPS_LOCK -> 0xFFE5;
            case ALT -> 0xFFE9;
            case RIGHT_ALT -> 0xFFEA;
            case META -> 0xFFEB;
            case RIGHT_META -> 0xFFEC;
            case ENTER -> RETURN;
            case TAB -> TAB;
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
            case NUM_LOCK -> NUM_LOCK;
            case SCROLL_LOCK -> 0xFF14;
            case PAUSE -> 0xFF13;
            case MENU -> 0xFF67;
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 -> F1 + key.ordinal() - NamedKey.F1.ordinal();
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                KP_0 + key.ordinal() - NamedKey.KP_0.ordinal();
            case KP_MULTIPLY -> 0xFFAA;
            case KP_ADD -> 0xFFAB;
            case KP_SUBTRACT -> 0xFFAD;
            case KP_DECIMAL -> 0xFFAE;
            case KP_DIVIDE -> 0xFFAF;
            case KP_ENTER -> 0xFF8D;
        };
    }
}
