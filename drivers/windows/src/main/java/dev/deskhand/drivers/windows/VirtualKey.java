package dev.deskhand.drivers.windows;

import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A key by Windows' number for it. Extended keys are the twins that the old keyboard lacked, such as the arrows. */
record VirtualKey(int code, boolean extended) {
    private static final int VK_F1 = 0x70;
    private static final int VK_NUMPAD0 = 0x60;

    /**
     * The keys to press for a chord, in order; none for a lone character that the layout lacks.
     *
     * @param layout gives a character's key with Shift, Ctrl and Alt in bits 8 to 10, or -1, as {@code VkKeyScan} does
     */
    static List<VirtualKey> of(KeyChord chord, IntUnaryOperator layout) {
        var keys = new LinkedHashSet<>(chord.held().stream().map(VirtualKey::of).toList());
        switch (chord.key()) {
            case NamedKey named -> keys.add(of(named));
            case Key.Other other -> throw other.unknown();
            case Key.Symbol(int character) -> {
                int found = Character.isBmpCodePoint(character) ? layout.applyAsInt(character) : -1;
                if (found == -1 && chord.held().isEmpty()) {
                    return List.of();
                } else if (found == -1 && (character < 'a' || character > 'z')) {
                    throw DriverFailures.noSuchKey(chord.key(), "the keyboard layout");
                }
                // Shortcuts go by the Latin letters' keys under any alphabet.
                int key = found == -1 ? Character.toUpperCase(character) : found;
                List<NamedKey> needed = List.of(NamedKey.SHIFT, NamedKey.CTRL, NamedKey.ALT);
                IntStream.range(0, needed.size())
                        .filter(bit -> (key & (0x100 << bit)) != 0)
                        .forEach(bit -> keys.add(of(needed.get(bit))));
                keys.add(plain(key & 0xFF));
            }
        }
        return List.copyOf(keys);
    }

    static VirtualKey of(NamedKey key) {
        return switch (key) {
            case SHIFT -> plain(0xA0);
            case RIGHT_SHIFT -> plain(0xA1);
            case CTRL -> plain(0xA2);
            case RIGHT_CTRL -> extendedKey(0xA3);
            case ALT -> plain(0xA4);
            case RIGHT_ALT -> extendedKey(0xA5);
            case META -> extendedKey(0x5B);
            case RIGHT_META -> extendedKey(0x5C);
            case MENU -> extendedKey(0x5D);
            case ENTER -> plain(0x0D);
            case KP_ENTER -> extendedKey(0x0D);
            case TAB -> plain(0x09);
            case SPACE -> plain(0x20);
            case ESCAPE -> plain(0x1B);
            case BACKSPACE -> plain(0x08);
            case PAGE_UP -> extendedKey(0x21);
            case PAGE_DOWN -> extendedKey(0x22);
            case END -> extendedKey(0x23);
            case HOME -> extendedKey(0x24);
            case LEFT -> extendedKey(0x25);
            case UP -> extendedKey(0x26);
            case RIGHT -> extendedKey(0x27);
            case DOWN -> extendedKey(0x28);
            case PRINT -> extendedKey(0x2C);
            case INSERT -> extendedKey(0x2D);
            case DELETE -> extendedKey(0x2E);
            case PAUSE -> plain(0x13);
            case CAPS_LOCK -> plain(0x14);
            case NUM_LOCK -> extendedKey(0x90);
            case SCROLL_LOCK -> plain(0x91);
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 ->
                plain(VK_F1 + key.ordinal() - NamedKey.F1.ordinal());
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                plain(VK_NUMPAD0 + key.ordinal() - NamedKey.KP_0.ordinal());
            case KP_MULTIPLY -> plain(0x6A);
            case KP_ADD -> plain(0x6B);
            case KP_SUBTRACT -> plain(0x6D);
            case KP_DECIMAL -> plain(0x6E);
            case KP_DIVIDE -> extendedKey(0x6F);
        };
    }

    /** The number that stands for this modifier on either side of the keyboard. */
    int eitherSide() {
        return code >= 0xA0 && code <= 0xA5 ? 0x10 + (code - 0xA0) / 2 : code;
    }

    private static VirtualKey plain(int code) {
        return new VirtualKey(code, false);
    }

    private static VirtualKey extendedKey(int code) {
        return new VirtualKey(code, true);
    }
}
