package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The best way to get each keysym that a keymap has, starting from the locks as they are. */
final class X11KeystrokeIndex {
    /** Keys up to the space bar are on every keyboard, so viewers of remote and virtual machines pass them on. */
    private static final int LAST_COMMON_KEY = 65;

    final XkbKeymap keymap;

    /** The locks with those cleared that would change what a key gives. */
    final XkbLocks plain;

    private final Map<Integer, X11Keystroke> byKeysym = new HashMap<>();

    X11KeystrokeIndex(XkbKeymap keymap, XkbLocks locks) {
        this.keymap = keymap;
        int numLock = keymap.maskOf(keymap.modifierKey(Keysyms.NUM_LOCK, 0));
        plain = new XkbLocks(locks.group(), locks.modifiers() & numLock);
        int groups = keymap.groups();
        for (int offset = 0; offset < groups; offset++) {
            int group = (locks.group() + offset) % groups;
            var here = new XkbLocks(group, plain.modifiers());
            List<List<Integer>> holds = holds(group);
            holds.forEach(held -> index(here, held, LAST_COMMON_KEY));
            index(here, List.of(), keymap.maxKeycode());
            index(new XkbLocks(group, plain.modifiers() ^ numLock), List.of(), keymap.maxKeycode());
            holds.forEach(held -> index(here, held, keymap.maxKeycode()));
        }
    }

    Optional<X11Keystroke> of(int keysym) {
        return Optional.ofNullable(byKeysym.get(keysym));
    }

    /** The keycodes of modifiers to hold. */
    List<Integer> modifiers(List<NamedKey> held) {
        return held.stream().map(key -> modifier(Keysyms.of(key), key)).toList();
    }

    /** The key that is this modifier or lock when pressed alone. */
    int modifier(int keysym, Key named) {
        return of(keysym)
                // Many layouts make AltGr of the right Alt key.
                .or(() -> named == NamedKey.RIGHT_ALT ? of(Keysyms.LEVEL_THREE) : Optional.empty())
                .filter(stroke -> stroke.held().isEmpty())
                .orElseThrow(() -> DriverFailures.noSuchKey(named, "the keyboard layout"))
                .keycode();
    }

    private List<List<Integer>> holds(int group) {
        int shift = keymap.modifierKey(Keysyms.SHIFT, group);
        int third = keymap.modifierKey(Keysyms.LEVEL_THREE, group);
        return Stream.of(List.<Integer>of(), List.of(shift), List.of(third), List.of(third, shift))
                .filter(held -> !held.contains(0))
                .toList();
    }

    private void index(XkbLocks locks, List<Integer> held, int lastKeycode) {
        int mask = locks.modifiers();
        for (int keycode : held) {
            mask |= keymap.maskOf(keycode);
        }
        for (int keycode = keymap.minKeycode(); keycode <= lastKeycode; keycode++) {
            int keysym = keymap.keysym(keycode, locks.group(), mask);
            if (keysym != 0 && !byKeysym.containsKey(keysym)) {
                byKeysym.put(keysym, new X11Keystroke(locks, held, keycode));
            }
        }
    }
}
