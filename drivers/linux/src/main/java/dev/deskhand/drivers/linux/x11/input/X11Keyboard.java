package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The keyboard for the length of one gesture. Each write to the server presses and releases whole strokes and puts the
 * locks back, so that nothing stays down or changed even if this process is killed. Only a long hold takes two writes.
 */
final class X11Keyboard implements AutoCloseable {
    private static final int STROKES_PER_WRITE = 64;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final X11Server server;
    private final Xkb xkb;
    private final Xtest xtest;
    private final XkbLocks found;
    private final X11KeystrokeIndex strokes;
    private final SpareKeyBindings spareKeys;
    private final boolean yieldsToPerson;
    private int sent;
    private X11ClientSync.@Nullable Ping pending;

    /** {@code yieldsToPerson} has typing pause while a modifier is down, and is false when that may be our own. */
    X11Keyboard(X11Server server, Xkb xkb, boolean yieldsToPerson, Deadline deadline) {
        this.yieldsToPerson = yieldsToPerson;
        this.server = server;
        this.xkb = xkb;

        xtest = new Xtest(server);
        Xkb.State state = xkb.state(deadline);
        int device = Xkb.xtestDevice(state);
        found = state.locks();
        strokes = new X11KeystrokeIndex(xkb.map(device, deadline), found);
        spareKeys = new SpareKeyBindings(server, xkb, device, strokes);
    }

    /** The keysyms for a text. Throws if a character cannot be typed. */
    int[] keysymsOf(String text) {
        return text.replace("\r\n", "\n").codePoints().map(this::keysymOf).toArray();
    }

    /** Throws if the chord cannot be pressed. */
    int keysymOf(KeyChord chord) {
        strokes.modifiers(chord.held());
        int keysym = chord.key() instanceof Key.Symbol(int codePoint) ? keysymOf(codePoint) : Keysyms.of(chord.key());
        if (Keysyms.changesState(keysym)) {
            strokes.modifier(keysym, chord.key());
        }
        return reachable(keysym, chord.key()::toString);
    }

    /** The one key that gives this by itself. */
    int keycodeOf(Key key) {
        if (key instanceof NamedKey named && named.isModifier()) {
            return strokes.modifier(Keysyms.of(named), key);
        }
        int keysym = keysymOf(new KeyChord(List.of(), key));
        if (Keysyms.changesState(keysym)) {
            return strokes.modifier(keysym, key);
        }
        return strokes.of(keysym)
                .filter(stroke -> stroke.held().isEmpty())
                .map(X11Keystroke::keycode)
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED,
                        "no single key of the layout gives " + key,
                        "hold its modifier and its key apart"));
    }

    void press(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
        int keysym = keysymOf(chord);
        List<Integer> held = strokes.modifiers(chord.held());
        if (Keysyms.changesState(keysym)) {
            var keys = new ArrayList<>(held);
            keys.add(strokes.modifier(keysym, chord.key()));
            sendHolding(xtest.tap(keys), hold, deadline);
        } else {
            tap(new int[] {keysym}, held, requests -> sendHolding(requests, hold, deadline), deadline);
        }
    }

    void type(String text, Deadline deadline) {
        int[] wanted = keysymsOf(text);
        try {
            tap(wanted, List.of(), requests -> server.connection().sync(requests, deadline), deadline);
        } catch (Failure e) {
            // Counted as the caller counts, for whom CRLF is two characters.
            int typed = 0;
            for (int strokesLeft = sent, at = 0; strokesLeft > 0; strokesLeft--) {
                int length = text.startsWith("\r\n", at) ? 2 : 1;
                at = text.offsetByCodePoints(at, length);
                typed += length;
            }
            throw e.noting(typed + " of " + Texts.length(text) + " characters were sent")
                    .with(InputDelivery.CHARACTERS_SENT, typed)
                    .withSent(typed == 0 ? Failure.Sent.NOTHING : Failure.Sent.SOMETHING);
        }
    }

    @Override
    public void close() {
        if (pending != null) {
            pending.close();
        }
        spareKeys.restore();
    }

    /** The requests are one stroke's: a change of the locks and the presses, then as many releases and perhaps the locks again. */
    private void sendHolding(List<X11Request> requests, InputEvent.Pause hold, Deadline deadline) {
        int firstRelease = (requests.size() + 1) / 2;
        List<X11Request> releases = requests.subList(firstRelease, requests.size());
        if (hold.isBrief()) {
            var _ = Xtest.after(hold.duration(), releases.getFirst());
            server.connection().sync(requests, deadline);
        } else {
            InputDelivery.holdDown(
                    () -> server.connection().sync(requests.subList(0, firstRelease), deadline),
                    hold,
                    cleanUp -> server.connection().sync(releases, cleanUp),
                    deadline);
        }
    }

    private void tap(int[] wanted, List<Integer> held, Consumer<List<X11Request>> sender, Deadline deadline) {
        while (sent < wanted.length) {
            deadline.check("typing");
            if (sent > 0 && yieldsToPerson) {
                awaitModifiersReleased(deadline);
            }
            if (strokeOf(wanted[sent]).isEmpty()) {
                // Releasing a key that is up makes XTEST's map the current one, and reaches no program.
                server.connection().send(xtest.key(strokes.keymap.minKeycode(), false));
                spareKeys.bind(nextMissing(wanted), deadline);
            }
            int window = server.focused(deadline);
            var batch = new ArrayList<X11Keystroke>();
            for (int at = sent; at < wanted.length && batch.size() < STROKES_PER_WRITE; at++) {
                Optional<X11Keystroke> stroke = strokeOf(wanted[at]);
                if (stroke.isEmpty()) {
                    break;
                }
                batch.add(stroke.get());
                if (spareKeys.of(wanted[at]).isPresent()) {
                    spareKeys.sentTo(window);
                }
            }
            sent += batch.size();
            sender.accept(requests(batch, held));
            keepPace(sent < wanted.length ? window : 0, deadline);
        }
        spareKeys.awaitReaders(deadline);
    }

    /**
     * Waits until the program has read the batch before the one just sent. With no wait the whole text would be queued at
     * once, and a cancellation could not stop it. The ping follows its own batch at once, since Xlib sends the answer only
     * when it has handled all that it read together, and a program with nothing left to read stops to redraw.
     */
    private void keepPace(int window, Deadline deadline) {
        var clientSync = new X11ClientSync(server);
        try (X11ClientSync.Ping earlier = pending) {
            pending = null;
            if (window != 0 && clientSync.answersPings(window, deadline)) {
                pending = clientSync.ask(window, deadline);
            }
            if (earlier != null && !earlier.answered(PATIENCE, deadline)) {
                deadline.check("typing");
                throw SpareKeyBindings.unanswered();
            }
        }
    }

    /** A person who reaches for the emergency hotkey must not turn the rest of the text into shortcuts. */
    private void awaitModifiersReleased(Deadline deadline) {
        while (xkb.state(deadline).held() != 0) {
            deadline.sleep(Duration.ofMillis(20), "waiting for a held modifier key to be released");
        }
    }

    private List<X11Request> requests(List<X11Keystroke> batch, List<Integer> alsoHeld) {
        var requests = new ArrayList<X11Request>();
        XkbLocks locks = null;
        for (X11Keystroke stroke : batch) {
            if (!stroke.locks().equals(locks)) {
                locks = stroke.locks();
                requests.add(xkb.lock(locks));
            }
            var keys = new LinkedHashSet<>(alsoHeld);
            keys.addAll(stroke.held());
            keys.add(stroke.keycode());
            requests.addAll(xtest.tap(keys));
        }
        if (!found.equals(locks)) {
            requests.add(xkb.lock(found));
        }
        return requests;
    }

    private List<Integer> nextMissing(int[] wanted) {
        return Arrays.stream(wanted, sent, wanted.length)
                .filter(keysym -> strokes.of(keysym).isEmpty())
                .distinct()
                .limit(spareKeys.capacity())
                .boxed()
                .toList();
    }

    private Optional<X11Keystroke> strokeOf(int keysym) {
        return strokes.of(keysym).or(() -> spareKeys.of(keysym));
    }

    private int keysymOf(int codePoint) {
        int customary = Keysyms.customary(codePoint);
        if (customary == 0) {
            throw DriverFailures.untypable(codePoint);
        }
        if (strokes.of(customary).isPresent()) {
            return customary;
        }
        return reachable(Keysyms.direct(codePoint), () -> DriverFailures.nameOf(codePoint));
    }

    private int reachable(int keysym, Supplier<String> name) {
        if (strokes.of(keysym).isEmpty() && spareKeys.capacity() == 0) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the layout lacks " + name.get() + " and has no spare key for it, so nothing was typed",
                    "put the text on the clipboard and paste it");
        }
        return keysym;
    }
}
