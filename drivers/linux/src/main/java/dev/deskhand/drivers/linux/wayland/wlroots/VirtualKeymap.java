package dev.deskhand.drivers.linux.wayland.wlroots;

import static java.util.Objects.requireNonNull;

import dev.deskhand.drivers.linux.x11.input.Keysyms;
import dev.deskhand.ui.keys.NamedKey;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The layout of our virtual keyboard: the US one, with other characters lent the keys that a text does not need. They go
 * on the ordinary keys because Chromium ignores keys that it has no name for.
 */
final class VirtualKeymap {
    /** A key by its evdev code. */
    record Stroke(int code, boolean shifted) {}

    private record Row(int firstCode, String plain, String shifted) {}

    private static final List<Row> ROWS = List.of(
            new Row(2, "1234567890-=", "!@#$%^&*()_+"),
            new Row(16, "qwertyuiop[]", "QWERTYUIOP{}"),
            new Row(30, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
            new Row(43, "\\zxcvbnm,./", "|ZXCVBNM<>?"));

    private static final int LEFT_TAB = 0xFE20;
    private static final int XKB_OFFSET = 8;
    private static final int[] KEYPAD = {82, 79, 80, 81, 75, 76, 77, 71, 72, 73};

    static final VirtualKeymap US = us();

    /** The keysyms of each key, without and then with Shift. */
    private final Map<Integer, List<Integer>> keys;

    private final Map<Integer, Stroke> strokes = new HashMap<>();

    private VirtualKeymap(Map<Integer, List<Integer>> keys) {
        this.keys = keys;
        keys.forEach((code, keysyms) ->
                keysyms.forEach(keysym -> strokes.put(keysym, new Stroke(code, keysyms.indexOf(keysym) > 0))));
    }

    /** A layout that has all of at most 47 keysyms. */
    static VirtualKeymap with(List<Integer> wanted) {
        if (US.has(wanted)) {
            return US;
        }
        var keys = new TreeMap<>(US.keys);
        Iterator<Integer> spare = ROWS.stream()
                .flatMap(row -> IntStream.range(row.firstCode, row.firstCode + row.plain.length())
                        .boxed())
                .filter(code -> Collections.disjoint(requireNonNull(US.keys.get(code)), wanted))
                .iterator();
        wanted.stream()
                .distinct()
                .filter(keysym -> !US.strokes.containsKey(keysym))
                .forEach(keysym -> keys.put(spare.next(), List.of(keysym)));
        return new VirtualKeymap(keys);
    }

    boolean has(List<Integer> keysyms) {
        return strokes.keySet().containsAll(keysyms);
    }

    boolean isModifier(int keysym) {
        return strokes.containsKey(keysym) && maskOf(strokeOf(keysym).code()) != 0;
    }

    Stroke strokeOf(int keysym) {
        return requireNonNull(strokes.get(keysym));
    }

    /** In XKB's text format. */
    String text() {
        var codes = new StringBuilder();
        var symbols = new StringBuilder();
        keys.forEach((code, keysyms) -> {
            codes.append("<K" + code + "> = " + (code + XKB_OFFSET) + ";\n");
            symbols.append(keysyms.stream()
                    .map(keysym -> "0x" + Integer.toHexString(keysym))
                    .collect(Collectors.joining(", ", "key <K" + code + "> { [ ", " ] };\n")));
        });
        return """
                xkb_keymap {
                xkb_keycodes "deskhand" { minimum = 8; maximum = 255;
                %s};
                xkb_types "deskhand" { include "complete" };
                xkb_compatibility "deskhand" { include "complete" };
                xkb_symbols "deskhand" { name[Group1] = "Deskhand";
                %smodifier_map Shift { <K42>, <K54> };
                modifier_map Control { <K29>, <K97> };
                modifier_map Mod1 { <K56>, <K100> };
                modifier_map Mod4 { <K125>, <K126> };
                };
                };
                """.formatted(codes, symbols);
    }

    /** The modifier bit that a key sets under this layout, or 0. */
    static int maskOf(int code) {
        return switch (code) {
            case 42, 54 -> 1;
            case 29, 97 -> 4;
            case 56, 100 -> 8;
            case 125, 126 -> 64;
            default -> 0;
        };
    }

    static int codeOf(NamedKey key) {
        return switch (key) {
            case SHIFT -> 42;
            case RIGHT_SHIFT -> 54;
            case CTRL -> 29;
            case RIGHT_CTRL -> 97;
            case ALT -> 56;
            case RIGHT_ALT -> 100;
            case META -> 125;
            case RIGHT_META -> 126;
            case CAPS_LOCK -> 58;
            case NUM_LOCK -> 69;
            case SCROLL_LOCK -> 70;
            case ENTER -> 28;
            case TAB -> 15;
            case SPACE -> 57;
            case ESCAPE -> 1;
            case BACKSPACE -> 14;
            case DELETE -> 111;
            case INSERT -> 110;
            case HOME -> 102;
            case END -> 107;
            case LEFT -> 105;
            case UP -> 103;
            case RIGHT -> 106;
            case DOWN -> 108;
            case PAGE_UP -> 104;
            case PAGE_DOWN -> 109;
            case PRINT -> 99;
            case PAUSE -> 119;
            case MENU -> 127;
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10 -> 59 + key.ordinal() - NamedKey.F1.ordinal();
            case F11 -> 87;
            case F12 -> 88;
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                KEYPAD[key.ordinal() - NamedKey.KP_0.ordinal()];
            case KP_MULTIPLY -> 55;
            case KP_ADD -> 78;
            case KP_SUBTRACT -> 74;
            case KP_DECIMAL -> 83;
            case KP_DIVIDE -> 98;
            case KP_ENTER -> 96;
        };
    }

    private static VirtualKeymap us() {
        var keys = new TreeMap<Integer, List<Integer>>();
        for (NamedKey key : NamedKey.values()) {
            keys.put(codeOf(key), key == NamedKey.TAB ? List.of(Keysyms.TAB, LEFT_TAB) : List.of(Keysyms.of(key)));
        }
        for (Row row : ROWS) {
            for (int at = 0; at < row.plain.length(); at++) {
                keys.put(row.firstCode + at, List.of((int) row.plain.charAt(at), (int) row.shifted.charAt(at)));
            }
        }
        return new VirtualKeymap(keys);
    }
}
