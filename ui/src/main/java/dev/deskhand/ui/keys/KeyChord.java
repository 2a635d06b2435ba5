package dev.deskhand.ui.keys;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Modifiers held around one key. A modifier by itself is a chord too, so that Super or Right Shift can be tapped.
 *
 * @param held modifier keys, pressed in this order and released in the reverse
 */
public record KeyChord(List<NamedKey> held, Key key) {
    private static final String EXAMPLE = "give modifiers and then one key, like [\"ctrl\", \"shift\", \"t\"]";

    /** Reads {@code ["ctrl", "a"]}, {@code ["Control+A"]} and the like. */
    public static KeyChord parse(List<String> entries) {
        List<Key> keys = keysIn(entries).toList();
        if (keys.isEmpty()) {
            throw Failure.invalid("no key is named", EXAMPLE);
        }
        List<NamedKey> held = keys.subList(0, keys.size() - 1).stream()
                .map(key -> modifier(key, EXAMPLE))
                .distinct()
                .toList();
        Key last = keys.getLast();
        if (!held.isEmpty() && last instanceof NamedKey named && named.isModifier()) {
            throw Failure.invalid("the chord ends with the modifier " + named, EXAMPLE);
        }
        // People write ctrl+A for the key marked A; they name Shift when they mean it.
        if (!held.isEmpty() && last instanceof Key.Symbol(int letter)) {
            last = new Key.Symbol(Character.toLowerCase(letter));
        }
        return new KeyChord(held, last);
    }

    /** Reads the keys that are held during a click or a drag. */
    public static List<NamedKey> modifiers(List<String> entries) {
        return keysIn(entries)
                .map(key -> modifier(key, "use ctrl, shift, alt or meta"))
                .distinct()
                .toList();
    }

    private static Stream<Key> keysIn(List<String> entries) {
        return entries.stream().flatMap(KeyChord::namesIn).map(KeyChord::keyNamed);
    }

    private static NamedKey modifier(Key key, String cure) {
        if (key instanceof NamedKey named && named.isModifier()) {
            return named;
        }
        throw Failure.invalid(Texts.quote(key.toString(), 40) + " is not a modifier", cure);
    }

    /** Splits at each plus sign that follows a name; any other is the plus key. */
    private static Stream<String> namesIn(String entry) {
        if (entry.equals(" ")) {
            return Stream.of("space");
        }
        var names = new ArrayList<String>();
        String rest = entry.strip();
        for (int plus = rest.indexOf('+', 1); plus > 0; plus = rest.indexOf('+', 1)) {
            names.add(rest.substring(0, plus).strip());
            rest = rest.substring(plus + 1).strip();
            if (rest.isEmpty()) {
                throw Failure.invalid("no key follows the last +", "write the plus key like \"ctrl++\"");
            }
        }
        names.add(rest);
        return names.stream().filter(name -> !name.isEmpty());
    }

    private static Key keyNamed(String name) {
        if (Texts.length(name) == 1) {
            return new Key.Symbol(name.codePointAt(0));
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "plus" -> new Key.Symbol('+');
            case "minus" -> new Key.Symbol('-');
            default -> NamedKey.named(name).map(Key.class::cast).orElseGet(() -> new Key.Other(name));
        };
    }

    @Override
    public String toString() {
        return Stream.concat(held.stream(), Stream.of(key))
                .map(Object::toString)
                .collect(Collectors.joining("+"));
    }
}
