package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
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
    record State(int device, XkbLocks locks, int held) {}

    private final X11Server server;
    private final X11Connection connection;
    private volatile boolean enabled;

    Xkb(X11Server server) {
        this.server = server;
        connection = server.connection();
    }

    State state(Deadline deadline) {
        X11Packet state = connection.answer(request(4).u16(CORE, 0), deadline);
        return new State(state.u8(1), new XkbLocks(state.u8(13), state.u8(11)), state.u8(9));
    }

    /** The device whose map decides what our keys mean; changing its map leaves the real keyboards' maps alone. */
    static int xtestDevice(State state) {
        return state.device() == FIRST_MASTER ? ITS_XTEST_DEVICE : CORE;
    }

    XkbKeymap map(int device, Deadline deadline) {
        return XkbKeymap.parse(
                connection.answer(request(8).u16(device, XkbKeymap.PARTS).zeros(20), deadline));
    }

    /** Also drops latched modifiers, such as a sticky Shift, which would change the next key. */
    X11Request lock(XkbLocks locks) {
        return request(5)
                .u16(CORE)
                .u8(0xFF, locks.modifiers(), 1, locks.group(), 0xFF, 0, 0, 0)
                .u16(0);
    }

    /** One request for all the keys, with those between them unchanged, since every client reloads after each. */
    X11Request change(int device, XkbKeymap map, SortedMap<Integer, XkbKeymap.Entry> changes) {
        var range = new TreeMap<>(map.keys().subMap(changes.firstKey(), changes.lastKey() + 1));
        range.putAll(changes);
        int total =
                range.values().stream().mapToInt(key -> key.keysyms().size()).sum();
        X11Request request = request(9)
                .u16(device, KEYSYMS, 0)
                .u8(map.minKeycode(), map.maxKeycode(), 0, 0, range.firstKey(), range.size())
                .u16(total)
                .zeros(18)
                .padded(new byte[0]);
        for (XkbKeymap.Entry key : range.values()) {
            request.u32(key.types())
                    .u8(key.groupInfo(), key.width())
                    .u16(key.keysyms().size());
            key.keysyms().forEach(request::u32);
        }
        return request;
    }

    private X11Request request(int minor) {
        if (!enabled) {
            var _ = connection.ask(server.request(X11Extension.XKB, 0).u16(1, 0));
            enabled = true;
        }
        return server.request(X11Extension.XKB, minor);
    }
}
