package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Spare keys that stand in for keysyms which the layout lacks. A program fetches the keymap only when it gets to a key,
 * so no key is given a new meaning, or given back, before the programs that it was sent to have caught up.
 */
final class SpareKeyBindings {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration LAST_READING = Duration.ofSeconds(2);
    private static final Duration CLEAN_UP = Duration.ofSeconds(1);

    private final X11Server server;
    private final Xkb xkb;
    private final X11ClientSync clientSync;
    private final X11KeystrokeIndex strokes;
    private final List<Integer> spare;
    private final int shift;
    private final Map<Integer, X11Keystroke> byKeysym = new HashMap<>();
    private final SortedMap<Integer, XkbKeymap.Entry> bound = new TreeMap<>();
    private final Set<Integer> readers = new HashSet<>();
    private int device;
    private XkbKeymap latest;

    SpareKeyBindings(X11Server server, Xkb xkb, int device, X11KeystrokeIndex strokes) {
        this.server = server;
        this.xkb = xkb;
        this.device = device;
        this.strokes = strokes;
        clientSync = new X11ClientSync(server);
        latest = strokes.keymap;
        spare = latest.spareKeys();
        shift = latest.modifierKey(Keysyms.SHIFT, strokes.plain.group());
    }

    /** How many keysyms fit at once. */
    int capacity() {
        return spare.size() * (shift == 0 ? 1 : 2);
    }

    Optional<X11Keystroke> of(int keysym) {
        return Optional.ofNullable(byKeysym.get(keysym));
    }

    /** Replaces the borrowed keysyms. The first of them need no Shift. */
    void bind(List<Integer> keysyms, Deadline deadline) {
        awaitReaders(deadline);
        latest = xkb.map(device, deadline);
        if (!spare.stream()
                .allMatch(keycode -> isOurs(keycode) || latest.spareKeys().contains(keycode))) {
            throw new Failure(Code.EFFECT_UNKNOWN, "the keyboard layout changed while typing", "check the text");
        }
        byKeysym.clear();
        for (int index = 0; index < Math.min(keysyms.size(), spare.size()); index++) {
            int keycode = spare.get(index);
            int plain = keysyms.get(index);
            int shifted = index + spare.size() < keysyms.size() ? keysyms.get(index + spare.size()) : plain;
            bound.put(keycode, XkbKeymap.Entry.pair(plain, shifted));
            byKeysym.put(shifted, new X11Keystroke(strokes.plain, List.of(shift), keycode));
            byKeysym.put(plain, new X11Keystroke(strokes.plain, List.of(), keycode));
        }
        if (!install(deadline)) {
            // Older servers do not pass a device's change on to the keyboard that clients see.
            device = Xkb.CORE;
            if (!install(deadline)) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "the X server refused a key for a character that the layout lacks",
                        "put the text on the clipboard and paste it");
            }
        }
        int window = server.focused(deadline);
        if (window != 0
                && clientSync.answersPings(window, deadline)
                && !clientSync.drained(window, PATIENCE, deadline)) {
            throw unanswered();
        }
    }

    /** Notes that borrowed keys are going to this window. */
    void sentTo(int window) {
        readers.add(window);
    }

    /** Throws if a program that got borrowed keys does not catch up. */
    void awaitReaders(Deadline deadline) {
        if (readers.isEmpty()) {
            return;
        }
        // While the manager has the keyboard frozen for a shortcut, a ping would overtake the keys.
        clientSync.manager(deadline);
        readers.add(server.focused(deadline));
        for (int window : readers) {
            boolean caughtUp = (window != 0 && clientSync.answersPings(window, deadline))
                    ? clientSync.ping(window, PATIENCE, deadline)
                    : clientSync.idle(window, deadline);
            if (!caughtUp) {
                throw unanswered();
            }
        }
        readers.clear();
    }

    static Failure unanswered() {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                "the focused program has stopped reading its keys, so some may be lost",
                "wait until it responds, then check the text");
    }

    /** Gives the keys back, also after a failure. A server that is stopped finds the request when it goes on. */
    void restore() {
        if (bound.isEmpty()) {
            return;
        }
        try {
            awaitReaders(Deadline.after(LAST_READING));
        } catch (Failure _) {
            // The call is failing already.
        }
        try {
            latest = xkb.map(device, Deadline.after(CLEAN_UP));
            bound.keySet().removeIf(keycode -> !isOurs(keycode));
            server.connection().sync(restoration(), Deadline.after(CLEAN_UP));
        } catch (Failure _) {
            server.connection().send(restoration().toArray(X11Request[]::new));
        }
    }

    private List<X11Request> restoration() {
        var original = new TreeMap<>(strokes.keymap.keys());
        original.keySet().retainAll(bound.keySet());
        return original.isEmpty() ? List.of() : List.of(xkb.change(device, latest, original));
    }

    private boolean install(Deadline deadline) {
        server.connection().send(xkb.change(device, latest, bound));
        return xkb.map(Xkb.CORE, deadline).keys().entrySet().containsAll(bound.entrySet());
    }

    private boolean isOurs(int keycode) {
        return bound.containsKey(keycode)
                && bound.get(keycode).equals(latest.keys().get(keycode));
    }
}
