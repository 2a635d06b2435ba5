package dev.deskhand.drivers.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Hotkey;
import dev.deskhand.drivers.x11.server.Extension;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Endpoint;
import dev.deskhand.drivers.x11.wire.Packet;
import dev.deskhand.drivers.x11.wire.Request;
import dev.deskhand.ui.keys.Chord;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Hears a chord through XInput's raw key events, on a connection of its own. A grab would not do: only one client can
 * have it, it is deaf while a menu is open, and an agent's own modifier keys would spoil the match.
 */
public final class X11Hotkey implements Hotkey {
    private static final int GENERIC_EVENT = 35;
    private static final int RAW_PRESS = 13;
    private static final int RAW_RELEASE = 14;
    private static final int SELECT_EVENTS = 46;
    private static final int QUERY_VERSION = 47;
    private static final int ALL_MASTER_DEVICES = 1;

    /** The keys that end the chord, and the modifiers that it needs, in the present layout. */
    private record Sought(Keymap keymap, Set<Integer> keycodes, int mask) {}

    private record Held(int device, int keycode) {}

    private final Connection connection;
    private final Xkb xkb;
    private final Chord chord;
    private final Runnable pressed;
    private final Keysyms keysyms = new Keysyms();

    /** Modifier keys only: of all others nothing is kept. Only the connection's thread touches it. */
    private final Set<Held> held = new HashSet<>();

    private volatile Sought sought;

    private X11Hotkey(Server server, Chord chord, Runnable pressed, Deadline deadline) {
        connection = server.connection();
        xkb = new Xkb(server);
        this.chord = chord;
        this.pressed = pressed;
        sought = find(deadline);
    }

    public static X11Hotkey open(Endpoint endpoint, Chord chord, Runnable pressed, Deadline deadline) {
        Connection connection = Connection.open(endpoint, deadline);
        try {
            var server = new Server(connection, _ -> 0, deadline);
            // From version 2.1 on, the events come during other clients' grabs too.
            Packet version = Connection.await(
                    connection.ask(
                            server.request(Extension.XINPUT, QUERY_VERSION).u16(2, 2)),
                    deadline);
            if (version.isError() || version.u16(8) < 2) {
                throw new Failure(Code.NOT_SUPPORTED, "this X server lacks XInput 2", "use `deskhand pause`");
            }
            var hotkey = new X11Hotkey(server, chord, pressed, deadline);
            var _ = connection.listen(hotkey::hear);
            Request select = server.request(Extension.XINPUT, SELECT_EVENTS)
                    .u32(server.root())
                    .u16(1, 0, ALL_MASTER_DEVICES, 1)
                    .u32(1 << RAW_PRESS | 1 << RAW_RELEASE);
            connection.sync(List.of(select), deadline);
            return hotkey;
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void refresh(Deadline deadline) {
        sought = find(deadline);
    }

    @Override
    public void close() {
        connection.close();
    }

    private void hear(Packet event) {
        if (event.code() != GENERIC_EVENT) {
            return;
        }
        Sought now = sought;
        var key = new Held(event.u16(20), event.i32(16));
        if (event.u16(8) == RAW_RELEASE) {
            held.remove(key);
        } else if (now.keymap().maskOf(key.keycode()) != 0) {
            held.add(key);
        } else if (now.keycodes().contains(key.keycode())) {
            int mask = held.stream()
                    .mapToInt(down -> now.keymap().maskOf(down.keycode()))
                    .reduce(0, (a, b) -> a | b);
            if ((mask & now.mask()) == now.mask()) {
                pressed.run();
            }
        }
    }

    private Sought find(Deadline deadline) {
        Keymap keymap = xkb.map(Xkb.CORE, deadline);
        int mask = 0;
        for (NamedKey modifier : chord.held()) {
            mask |= keysFor(keymap, Keysyms.of(modifier), modifier).stream()
                    .mapToInt(keymap::maskOf)
                    .max()
                    .orElse(0);
        }
        int keysym = switch (chord.key()) {
            case NamedKey named -> Keysyms.of(named);
            case Key.Symbol(int codePoint) -> keysyms.customary(codePoint);
            case Key.Other other -> keysyms.of(other);
        };
        return new Sought(keymap, keysFor(keymap, keysym, chord.key()), mask);
    }

    /** In any group, so that a Latin letter works while a Cyrillic layout is active. */
    private Set<Integer> keysFor(Keymap keymap, int keysym, Key key) {
        int groups = keymap.groups();
        Set<Integer> found = keymap.keys().keySet().stream()
                .filter(keycode ->
                        IntStream.range(0, groups).anyMatch(group -> keymap.keysym(keycode, group, 0) == keysym))
                .collect(Collectors.toUnmodifiableSet());
        if (found.isEmpty()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    chord + " cannot be pressed, because the keyboard's layout has no " + key + " key",
                    "choose other keys in computer.pause_hotkey");
        }
        return found;
    }
}
