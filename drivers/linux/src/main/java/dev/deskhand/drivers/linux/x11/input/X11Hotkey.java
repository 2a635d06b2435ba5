package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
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
public final class X11Hotkey implements HotkeyListener {
    private static final int GENERIC_EVENT = 35;
    private static final int RAW_PRESS = 13;
    private static final int RAW_RELEASE = 14;
    private static final int SELECT_EVENTS = 46;
    private static final int QUERY_VERSION = 47;
    private static final int ALL_MASTER_DEVICES = 1;

    /** The keys that end the chord, and the modifiers that it needs, in the present layout. */
    private record ChordKeys(XkbKeymap keymap, Set<Integer> keycodes, int mask) {}

    private record Held(int device, int keycode) {}

    private final X11Connection connection;
    private final Xkb xkb;
    private final KeyChord chord;
    private final Runnable pressed;

    /** Modifier keys only: of all others nothing is kept. Only the connection's thread touches it. */
    private final Set<Held> held = new HashSet<>();

    private volatile ChordKeys chordKeys;

    private X11Hotkey(X11Server server, KeyChord chord, Runnable pressed, Deadline deadline) {
        connection = server.connection();
        xkb = new Xkb(server);
        this.chord = chord;
        this.pressed = pressed;
        // From version 2.1 on, the events come during other clients' grabs too.
        X11Request question = server.request(X11Extension.XINPUT, QUERY_VERSION).u16(2, 2);
        X11Packet version = connection.answerOrError(question, deadline);
        if (version.isError() || version.u16(8) < 2) {
            throw new Failure(Code.NOT_SUPPORTED, "this X server lacks XInput 2", "use `deskhand pause`");
        }
        chordKeys = find(deadline);
        var _ = connection.listen(this::hear);
        X11Request select = server.request(X11Extension.XINPUT, SELECT_EVENTS)
                .u32(server.root())
                .u16(1, 0, ALL_MASTER_DEVICES, 1)
                .u32(1 << RAW_PRESS | 1 << RAW_RELEASE);
        connection.sync(List.of(select), deadline);
    }

    public static X11Hotkey open(X11Endpoint endpoint, KeyChord chord, Runnable pressed, Deadline deadline) {
        return X11Server.open(endpoint, _ -> 0, deadline, server -> new X11Hotkey(server, chord, pressed, deadline));
    }

    @Override
    public void refresh(Deadline deadline) {
        chordKeys = find(deadline);
    }

    @Override
    public void close() {
        connection.close();
    }

    private void hear(X11Packet event) {
        if (event.code() != GENERIC_EVENT) {
            return;
        }
        ChordKeys now = chordKeys;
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

    private ChordKeys find(Deadline deadline) {
        XkbKeymap keymap = xkb.map(Xkb.CORE, deadline);
        int mask = 0;
        for (NamedKey modifier : chord.held()) {
            mask |= keysFor(keymap, Keysyms.of(modifier), modifier).stream()
                    .mapToInt(keymap::maskOf)
                    .max()
                    .orElse(0);
        }
        return new ChordKeys(keymap, keysFor(keymap, Keysyms.customary(chord.key()), chord.key()), mask);
    }

    /** In any group, so that a Latin letter works while a Cyrillic layout is active. */
    private Set<Integer> keysFor(XkbKeymap keymap, int keysym, Key key) {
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
