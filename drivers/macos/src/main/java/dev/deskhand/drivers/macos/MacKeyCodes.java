package dev.deskhand.drivers.macos;

import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The Mac's numbers for keys, and the flags that go with them. */
final class MacKeyCodes {
    private static final long SHIFT = 0x2_0000;
    private static final long CONTROL = 0x4_0000;
    private static final long OPTION = 0x8_0000;
    private static final long COMMAND = 0x10_0000;
    private static final long KEYPAD = 0x20_0000;

    /** A real keyboard sets it on these keys, and the system's own shortcuts look for it. */
    private static final long FUNCTION = 0x80_0000;

    private static final int HELP = 114;
    private static final List<Integer> FUNCTION_KEYS = List.of(122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111);
    private static final List<Integer> KEYPAD_DIGITS = List.of(82, 83, 84, 85, 86, 87, 88, 89, 91, 92);

    private MacKeyCodes() {}

    /** The key that a chord ends with; nothing for a lone character that the layout lacks. */
    static Optional<KeyStroke> of(KeyChord chord, Supplier<Map<Integer, KeyStroke>> layout) {
        return switch (chord.key()) {
            case NamedKey named -> Optional.of(of(named));
            case Key.Other(String name)
            when name.equalsIgnoreCase("help") -> Optional.of(new KeyStroke(HELP, FUNCTION));
            case Key.Other other -> throw other.unknown();
            case Key.Symbol(int character) -> {
                KeyStroke stroke = layout.get().get(character);
                if (stroke == null && !chord.held().isEmpty()) {
                    throw DriverFailures.noSuchKey(chord.key(), "the keyboard layout");
                }
                yield Optional.ofNullable(stroke);
            }
        };
    }

    static long flagsOf(Collection<NamedKey> modifiers) {
        return modifiers.stream().mapToLong(key -> of(key).flags()).reduce(0, (all, one) -> all | one);
    }

    static KeyStroke of(NamedKey key) {
        return switch (key) {
            case SHIFT -> new KeyStroke(56, SHIFT);
            case RIGHT_SHIFT -> new KeyStroke(60, SHIFT);
            case CTRL -> new KeyStroke(59, CONTROL);
            case RIGHT_CTRL -> new KeyStroke(62, CONTROL);
            case ALT -> new KeyStroke(58, OPTION);
            case RIGHT_ALT -> new KeyStroke(61, OPTION);
            case META -> new KeyStroke(55, COMMAND);
            case RIGHT_META -> new KeyStroke(54, COMMAND);
            case ENTER -> new KeyStroke(36, 0);
            case TAB -> new KeyStroke(48, 0);
            case SPACE -> new KeyStroke(49, 0);
            case BACKSPACE -> new KeyStroke(51, 0);
            case ESCAPE -> new KeyStroke(53, 0);
            case HOME -> new KeyStroke(115, FUNCTION);
            case PAGE_UP -> new KeyStroke(116, FUNCTION);
            case DELETE -> new KeyStroke(117, FUNCTION);
            case END -> new KeyStroke(119, FUNCTION);
            case PAGE_DOWN -> new KeyStroke(121, FUNCTION);
            case LEFT -> new KeyStroke(123, FUNCTION | KEYPAD);
            case RIGHT -> new KeyStroke(124, FUNCTION | KEYPAD);
            case DOWN -> new KeyStroke(125, FUNCTION | KEYPAD);
            case UP -> new KeyStroke(126, FUNCTION | KEYPAD);
            case F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 ->
                new KeyStroke(FUNCTION_KEYS.get(key.ordinal() - NamedKey.F1.ordinal()), FUNCTION);
            case KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 ->
                new KeyStroke(KEYPAD_DIGITS.get(key.ordinal() - NamedKey.KP_0.ordinal()), KEYPAD);
            case KP_DECIMAL -> new KeyStroke(65, KEYPAD);
            case KP_MULTIPLY -> new KeyStroke(67, KEYPAD);
            case KP_ADD -> new KeyStroke(69, KEYPAD);
            case KP_DIVIDE -> new KeyStroke(75, KEYPAD);
            case KP_ENTER -> new KeyStroke(76, KEYPAD);
            case KP_SUBTRACT -> new KeyStroke(78, KEYPAD);
            case INSERT, PRINT, CAPS_LOCK, NUM_LOCK, SCROLL_LOCK, PAUSE, MENU ->
                throw DriverFailures.noSuchKey(key, "macOS");
        };
    }
}
