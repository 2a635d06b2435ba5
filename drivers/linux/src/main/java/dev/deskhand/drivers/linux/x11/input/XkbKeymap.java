package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A keyboard's XKB map: what each key gives in each group and under each set of modifiers. */
record XkbKeymap(
        int minKeycode,
        int maxKeycode,
        List<Type> types,
        SortedMap<Integer, Entry> keys,
        Map<Integer, Integer> modifiers) {
    /** The parts that {@link #parse} expects: types, symbols and the modifier map. */
    static final int PARTS = 7;

    /** Picks a level from those modifiers that it cares about. */
    record Type(int cares, Map<Integer, Integer> levels) {}

    /**
     * One key.
     *
     * @param types the index of each group's type, a byte each
     * @param groupInfo the number of groups, and above it what to do with a group beyond them
     */
    record Entry(int types, int groupInfo, int width, List<Integer> keysyms) {
        private static final int TWO_LEVEL = 1;

        static Entry pair(int plain, int shifted) {
            return new Entry(TWO_LEVEL, 1, 2, List.of(plain, shifted));
        }

        int groups() {
            return Math.min(4, groupInfo & 0xF);
        }

        private int groupFor(int active) {
            int redirect = (groupInfo >> 4) & 3;
            if (active < groups()) {
                return active;
            }
            return switch (groupInfo & 0xC0) {
                case 0x40 -> groups() - 1;
                case 0x80 -> redirect < groups() ? redirect : 0;
                default -> active % groups();
            };
        }
    }

    static XkbKeymap parse(X11Packet reply) {
        int at = 40;
        var types = new ArrayList<Type>();
        for (int index = 0; index < reply.u8(15); index++) {
            int count = reply.u8(at + 5);
            var levels = new HashMap<Integer, Integer>();
            for (int entry = at + 8; entry < at + 8 + 8 * count; entry += 8) {
                if (reply.u8(entry) != 0) {
                    levels.putIfAbsent(reply.u8(entry + 1), reply.u8(entry + 2));
                }
            }
            types.add(new Type(reply.u8(at), levels));
            at += 8 + count * (reply.u8(at + 6) != 0 ? 12 : 8);
        }
        var keys = new TreeMap<Integer, Entry>();
        for (int index = 0; index < reply.u8(20); index++) {
            int count = reply.u16(at + 6);
            if (count > 4 * 63) {
                throw X11Packet.malformed("a key with " + count + " symbols");
            }
            List<Integer> keysyms =
                    Arrays.stream(reply.ints(at + 8, count)).boxed().toList();
            keys.put(reply.u8(17) + index, new Entry(reply.i32(at), reply.u8(at + 4), reply.u8(at + 5), keysyms));
            at += 8 + 4 * count;
        }
        var modifiers = new HashMap<Integer, Integer>();
        for (int index = 0; index < reply.u8(33); index++) {
            modifiers.put(reply.u8(at + 2 * index), reply.u8(at + 2 * index + 1));
        }
        return new XkbKeymap(reply.u8(10), reply.u8(11), types, keys, modifiers);
    }

    /** What the key gives, or 0. */
    int keysym(int keycode, int activeGroup, int mask) {
        Entry key = keys.get(keycode);
        if (key == null || key.groups() == 0) {
            return 0;
        }
        int group = key.groupFor(activeGroup);
        int typeIndex = (key.types() >> (8 * group)) & 0xFF;
        if (typeIndex >= types.size()) {
            return 0;
        }
        Type type = types.get(typeIndex);
        int level = type.levels().getOrDefault(mask & type.cares(), 0);
        int index = group * key.width() + level;
        return level < key.width() && index < key.keysyms().size()
                ? key.keysyms().get(index)
                : 0;
    }

    int groups() {
        return keys.values().stream().mapToInt(Entry::groups).max().orElse(1);
    }

    /** The modifiers that a key sets. */
    int maskOf(int keycode) {
        return modifiers.getOrDefault(keycode, 0);
    }

    /** A key that gives this keysym and sets a modifier, or 0. */
    int modifierKey(int keysym, int group) {
        return keys.keySet().stream()
                .filter(keycode -> maskOf(keycode) != 0 && keysym(keycode, group, 0) == keysym)
                .findFirst()
                .orElse(0);
    }

    /** The keys that mean nothing. Keycode 8 is left out: to many programs it says "no key". */
    List<Integer> spareKeys() {
        return keys.entrySet().stream()
                .filter(key -> key.getKey() > 8 && key.getValue().groups() == 0 && maskOf(key.getKey()) == 0)
                .map(Map.Entry::getKey)
                .toList();
    }
}
