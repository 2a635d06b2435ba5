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
            case META, RIGHT_META, MENU, PRINT, NUM_LOCK, KP_ENTER, KP_DIVIDE -> extendedKey(key.keyCode());
            case INSERT, DELETE, HOME, END, PAGE_UP, PAGE_DOWN, LEFT, UP, RIGHT, DOWN -> extendedKey(key.keyCode());
            default -> plain(key.keyCode());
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
