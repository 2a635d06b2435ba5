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
            return new WebKey(
                    name.replace("Right", ""), right ? name : name + "Left", key.keyCode(), right ? 2 : 1, "", false);
        }
        String text = switch (key) {
            case ENTER, KP_ENTER -> "\r";
            case SPACE -> " ";
            case KP_MULTIPLY -> "*";
            case KP_ADD -> "+";
            case KP_SUBTRACT -> "-";
            case KP_DECIMAL -> ".";
            case KP_DIVIDE -> "/";
            default -> name.startsWith("Numpad") ? name.substring("Numpad".length()) : "";
        };
        String meaning = text.equals("\r") ? "Enter" : text.isEmpty() ? name : text;
        return new WebKey(meaning, name, key.keyCode(), name.startsWith("Numpad") ? KEYPAD : 0, text, false);
    }
}
