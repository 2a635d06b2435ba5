package dev.deskhand.browser.cdp;

import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A key as a page sees it, on a US keyboard.
 *
 * @param number the legacy {@code keyCode}
 * @param location 1 for left, 2 for right, {@link #KEYPAD}, else 0
 * @param shifted whether typing it takes Shift
 */
record WebKey(String key, String code, int number, int location, String text, boolean shifted) {
    static final int ALT = 1;
    static final int CTRL = 2;
    static final int META = 4;
    static final int SHIFT = 8;
    static final int KEYPAD = 3;

    private static final String PLAIN = "0123456789;=,-./`[\\]'";
    private static final String SHIFTED = ")!@#$%^&*(:+<_>?~{|}\"";
    private static final List<String> SIGN_CODES = List.of(
            "Semicolon",
            "Equal",
            "Comma",
            "Minus",
            "Period",
            "Slash",
            "Backquote",
            "BracketLeft",
            "Backslash",
            "BracketRight",
            "Quote");
    private static final Map<String, String> MAC_COMMANDS =
            Map.of("a", "selectAll", "c", "copy", "x", "cut", "v", "paste", "z", "undo", "Z", "redo");

    static WebKey of(Key key, boolean shiftHeld) {
        return switch (key) {
            case NamedKey named -> named(named);
            case Key.Symbol(int character) -> symbol(character, shiftHeld);
            case Key.Other other -> throw other.unknown();
        };
    }

    static int bitOf(NamedKey modifier) {
        return switch (modifier) {
            case ALT, RIGHT_ALT -> ALT;
            case CTRL, RIGHT_CTRL -> CTRL;
            case META, RIGHT_META -> META;
            default -> SHIFT;
        };
    }

    /** On macOS the menu bar, which this input never reaches, is what turns these chords into edits. */
    List<String> commands(int held) {
        boolean command =
                (held & ~SHIFT) == META && System.getProperty("os.name", "").startsWith("Mac");
        return command && MAC_COMMANDS.containsKey(key) ? List.of(MAC_COMMANDS.get(key)) : List.of();
    }

    private static WebKey symbol(int character, boolean shiftHeld) {
        String text = Character.toString(character);
        if (character < 128 && Character.isLetter(character)) {
            String capital = text.toUpperCase(Locale.ROOT);
            String typed = shiftHeld ? capital : text;
            return new WebKey(typed, "Key" + capital, capital.charAt(0), 0, typed, typed.equals(capital));
        }
        int place = Math.max(PLAIN.indexOf(character), SHIFTED.indexOf(character));
        if (place < 0) {
            return new WebKey(text, "", 0, 0, text, false);
        }
        boolean shifted = shiftHeld || SHIFTED.indexOf(character) >= 0;
        String typed = String.valueOf((shifted ? SHIFTED : PLAIN).charAt(place));
        int number = place < 10 ? '0' + place : place < 17 ? 176 + place : 202 + place;
        return new WebKey(typed, place < 10 ? "Digit" + place : SIGN_CODES.get(place - 10), number, 0, typed, shifted);
    }

    private static WebKey named(NamedKey key) {
        String name = key.webName();
        if (key.isModifier()) {
            boolean right = name.endsWith("Right");
            int number = Map.of(SHIFT, 16, CTRL, 17, ALT, 18).getOrDefault(bitOf(key), right ? 92 : 91);
            return new WebKey(
                    name.replace("Right", ""), right ? name : name + "Left", number, right ? 2 : 1, "", false);
        } else if (name.matches("Numpad\\d")) {
            return keypad(name, name.substring(6), 96 + name.charAt(6) - '0');
        } else if (name.matches("F\\d+")) {
            return silent(name, 111 + Integer.parseInt(name.substring(1)));
        }
        return switch (key) {
            case ENTER -> new WebKey(name, name, 13, 0, "\r", false);
            case KP_ENTER -> new WebKey("Enter", name, 13, KEYPAD, "\r", false);
            case SPACE -> new WebKey(" ", name, 32, 0, " ", false);
            case KP_MULTIPLY -> keypad(name, "*", 106);
            case KP_ADD -> keypad(name, "+", 107);
            case KP_SUBTRACT -> keypad(name, "-", 109);
            case KP_DECIMAL -> keypad(name, ".", 110);
            case KP_DIVIDE -> keypad(name, "/", 111);
            case BACKSPACE -> silent(name, 8);
            case TAB -> silent(name, 9);
            case PAUSE -> silent(name, 19);
            case CAPS_LOCK -> silent(name, 20);
            case ESCAPE -> silent(name, 27);
            case PAGE_UP -> silent(name, 33);
            case PAGE_DOWN -> silent(name, 34);
            case END -> silent(name, 35);
            case HOME -> silent(name, 36);
            case LEFT -> silent(name, 37);
            case UP -> silent(name, 38);
            case RIGHT -> silent(name, 39);
            case DOWN -> silent(name, 40);
            case PRINT -> silent(name, 44);
            case INSERT -> silent(name, 45);
            case DELETE -> silent(name, 46);
            case MENU -> silent(name, 93);
            case NUM_LOCK -> silent(name, 144);
            case SCROLL_LOCK -> silent(name, 145);
            default -> throw new Key.Other(name).unknown();
        };
    }

    private static WebKey keypad(String code, String text, int number) {
        return new WebKey(text, code, number, KEYPAD, text, false);
    }

    private static WebKey silent(String name, int number) {
        return new WebKey(name, name, number, 0, "", false);
    }
}
