package dev.deskhand.drivers.x11.input;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.x11.server.Extension;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Packet;
import dev.deskhand.drivers.x11.wire.Request;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads and changes the keyboard's map and locks. */
final class Xkb {
    /** The keyboard that clients see. It takes on the map of whichever device sent the last key. */
    static final int CORE = 0x100;

    private static final int FIRST_MASTER = 3;
    private static final int ITS_XTEST_DEVICE = 5;
    private static final int KEYSYMS = 2;

    /**
     * The keyboard at one moment.
     *
     * @param held the modifiers whose keys are down
     */
    record State(int device, Locks locks, int held) {}

    private final Server server;
    private final Connection connection;
    private volatile boolean enabled;

    Xkb(Server server) {
        this.server = server;
        connection = server.connection();
    }

    State state(Deadline deadline) {
        Packet state = connection.answer(request(4).u16(CORE, 0), deadline);
        return new State(state.u8(1), new Locks(state.u8(13), state.u8(11)), state.u8(9));
    }

    /** The device whose map decides what our keys mean; changing its map leaves the real keyboards' maps alone. */
    static int xtestDevice(State state) {
        return state.device() == FIRST_MASTER ? ITS_XTEST_DEVICE : CORE;
    }

    Keymap map(int device, Deadline deadline) {
        return Keymap.parse(
                connection.answer(request(8).u16(device, Keymap.PARTS).zeros(20), deadline));
    }

    /** Also drops latched modifiers, such as a sticky Shift, which would change the next key. */
    Request lock(Locks locks) {
        return request(5)
                .u16(CORE)
                .u8(0xFF, locks.modifiers(), 1, locks.group(), 0xFF, 0, 0, 0)
                .u16(0);
    }

    /** One request for all the keys, with those between them unchanged, since every client reloads after each. */
    Request change(int device, Keymap map, SortedMap<Integer, Keymap.Entry> changes) {
        var range = new TreeMap<>(map.keys().subMap(changes.firstKey(), changes.lastKey() + 1));
        range.putAll(changes);
        int total =
                range.values().stream().mapToInt(key -> key.keysyms().size()).sum();
        Request request = request(9)
                .u16(device, KEYSYMS, 0)
                .u8(map.minKeycode(), map.maxKeycode(), 0, 0, range.firstKey(), range.size())
                .u16(total)
                .zeros(18)
                .padded(new byte[0]);
        for (Keymap.Entry key : range.values()) {
            request.u32(key.types())
                    .u8(key.groupInfo(), key.width())
                    .u16(key.keysyms().size());
            key.keysyms().forEach(request::u32);
        }
        return request;
    }

    private Request request(int minor) {
        if (!enabled) {
            var _ = connection.ask(server.request(Extension.XKB, 0).u16(1, 0));
            enabled = true;
        }
        return server.request(Extension.XKB, minor);
    }
}
