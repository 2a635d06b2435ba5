package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;

/** The characters by which WebDriver names keys. */
final class BidiKeys {
    private BidiKeys() {}

    static String valueOf(Key key) {
        return switch (key) {
            case Key.Symbol(int character) -> Character.toString(character);
            case NamedKey named -> Character.toString(codeOf(named));
            case Key.Other other -> throw other.unknown();
        };
    }

    private static int codeOf(NamedKey key) {
        return switch (key) {
            case BACKSPACE -> 0xE003;
            case TAB -> 0xE004;
            case ENTER -> 0xE006;
            case KP_ENTER -> 0xE007;
            case SHIFT -> 0xE008;
            case CTRL -> 0xE009;
            case ALT -> 0xE00A;
            case PAUSE -> 0xE00B;
            case ESCAPE -> 0xE00C;
            case SPACE -> ' ';
            case PAGE_UP -> 0xE00E;
            case PAGE_DOWN -> 0xE00F;
            case END -> 0xE010;
            case HOME -> 0xE011;
            case LEFT -> 0xE012;
            case UP -> 0xE013;
            case RIGHT -> 0xE014;
            case DOWN -> 0xE015;
            case INSERT -> 0xE016;
            case DELETE -> 0xE017;
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                0xE01A + key.keyCode() - NamedKey.KP_0.keyCode();
            case KP_MULTIPLY -> 0xE024;
            case KP_ADD -> 0xE025;
            case KP_SUBTRACT -> 0xE027;
            case KP_DECIMAL -> 0xE028;
            case KP_DIVIDE -> 0xE029;
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 -> 0xE031 + key.keyCode() - NamedKey.F1.keyCode();
            case META -> 0xE03D;
            case RIGHT_SHIFT -> 0xE050;
            case RIGHT_CTRL -> 0xE051;
            case RIGHT_ALT -> 0xE052;
            case RIGHT_META -> 0xE053;
            case PRINT, CAPS_LOCK, NUM_LOCK, SCROLL_LOCK, MENU ->
                throw BrowserFailures.unsupported("Firefox", "press " + key);
        };
    }
}
