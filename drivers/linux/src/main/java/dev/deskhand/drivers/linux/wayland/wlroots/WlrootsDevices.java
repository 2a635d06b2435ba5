package dev.deskhand.drivers.linux.wayland.wlroots;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.linux.system.SharedMemory;
import dev.deskhand.drivers.linux.wayland.seat.EvdevCodes;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.drivers.linux.x11.input.Keysyms;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A keyboard and a pointer of our own. The user's layout and locks belong to their keyboard, and play no part. */
public final class WlrootsDevices implements InputDevices {
    public static final String POINTERS = "zwlr_virtual_pointer_manager_v1";
    public static final String KEYBOARDS = "zwp_virtual_keyboard_manager_v1";

    private static final int POINTER_AND_KEYBOARD = 3;
    private static final int XKB_TEXT = 1;

    /** Fifteen units in 24.8 fixed point, which is what a wheel's tick scrolls. */
    private static final int TICK = 15 << 8;

    /** Points are sent a quarter of a unit in, so that neither rounding nor truncation lands beside them. */
    private static final int FINE = 4;

    /** Programs hear nothing from a seat's first keyboard or pointer until they have noticed it. */
    private static final Duration NOTICE = Duration.ofMillis(250);

    /** An X11 program looks a key up when it comes to it, by when the next layout might have arrived. */
    private static final Duration LOOK_UP = Duration.ofMillis(30);

    private final WaylandConnection compositor;
    private final WaylandOutputs monitors;
    private final Lazy<WaylandProxy> pointer;
    private final Lazy<WaylandProxy> keyboard;
    private final Deadline noticed;
    private VirtualKeymap keymap = VirtualKeymap.US;
    private Deadline keymapInUse = Deadline.after(Duration.ZERO);
    private int modifiers;

    public WlrootsDevices(WaylandConnection compositor, WaylandOutputs monitors, Deadline deadline) {
        this.compositor = compositor;
        this.monitors = monitors;
        var present = new AtomicInteger();
        WaylandProxy seat = compositor.bind("wl_seat", 1, event -> present.set(event.number()));
        pointer = new Lazy<>(() -> compositor.bind(POINTERS, 1).createUnheard(0, seat, WaylandProxy.Fresh.ID));
        keyboard = new Lazy<>(() ->
                load(compositor.bind(KEYBOARDS, 1).createUnheard(0, seat, WaylandProxy.Fresh.ID), VirtualKeymap.US));
        compositor.sync(deadline);
        boolean bare = (present.get() & POINTER_AND_KEYBOARD) != POINTER_AND_KEYBOARD;
        if (bare) {
            pointer.get();
            keyboard.get();
            compositor.sync(deadline);
        }
        noticed = Deadline.after(bare ? NOTICE : Duration.ZERO);
    }

    @Override
    public InputPacing pacing() {
        return InputPacing.UNCONFIRMED;
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        plan.all(InputEvent.HeldKey.class).forEach(InputEvent.HeldKey::requireModifier);
        for (KeyChord chord : plan.chords()) {
            int keysym = Keysyms.of(chord.key());
            if (Keysyms.changesState(keysym) && !VirtualKeymap.US.isModifier(keysym)) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "on Wayland " + chord.key()
                                + " would change only Deskhand's own keyboard, so nothing was pressed",
                        "type the characters that you want with computer_type");
            }
        }
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        deadline.sleep(noticed.remaining(), "waiting for programs to notice the keyboard");
        return this::sendNext;
    }

    private void sendNext(Queue<InputEvent> events, Deadline deadline) {
        switch (events.remove()) {
            case InputEvent.Motion motion -> moveTo(motion.to(), deadline);
            case InputEvent.Button(var button, boolean down, int _) ->
                pointerFrame(deadline, 2, now(), EvdevCodes.of(button), down ? 1 : 0);
            case InputEvent.Wheel(var direction) -> {
                int sign = EvdevCodes.sign(direction);
                pointerFrame(deadline, 7, now(), EvdevCodes.axis(direction), sign * TICK, sign);
            }
            case InputEvent.HeldKey key -> modifier(key.requireModifier(), key.down(), deadline);
            case InputEvent.Tap tap -> press(tap, deadline);
            case InputEvent.Text text -> type(text.withLineFeeds(), deadline);
            case InputEvent.Pause pause -> pause.await(deadline);
        }
    }

    private void moveTo(Point point, Deadline deadline) {
        Rect all = Display.union(monitors.displays(deadline));
        Point within = point.minus(all.origin());
        pointerFrame(deadline, 1, now(), within.x() * FINE + 1, within.y() * FINE + 1, all.w() * FINE, all.h() * FINE);
    }

    /** Sends one request as a frame of its own. */
    private void pointerFrame(Deadline deadline, int opcode, Object... arguments) {
        pointer.get().send(opcode, arguments);
        pointer.get().send(4);
        compositor.sync(deadline);
    }

    private void modifier(NamedKey key, boolean down, Deadline deadline) {
        key(VirtualKeymap.codeOf(key), down);
        compositor.sync(deadline);
    }

    private void type(String piece, Deadline deadline) {
        List<Integer> wanted = piece.codePoints().map(Keysyms::direct).boxed().toList();
        provide(wanted, false, deadline);
        for (int keysym : wanted) {
            List<Integer> codes = codesOf(keysym, List.of());
            codes.forEach(code -> key(code, true));
            codes.reversed().forEach(code -> key(code, false));
        }
        flushKeys(deadline);
    }

    private void press(InputEvent.Tap tap, Deadline deadline) {
        int keysym = Keysyms.of(tap.chord().key());
        provide(List.of(keysym), !tap.chord().held().isEmpty(), deadline);
        List<Integer> codes = codesOf(keysym, tap.chord().held());
        InputDelivery.holdDown(
                () -> {
                    codes.forEach(code -> key(code, true));
                    flushKeys(deadline);
                },
                tap.hold(),
                cleanUp -> {
                    codes.reversed().forEach(code -> key(code, false));
                    flushKeys(cleanUp);
                },
                deadline);
    }

    /** Loads a keymap that has these keysyms, unless the present one will do. */
    private void provide(List<Integer> wanted, boolean forShortcut, Deadline deadline) {
        if (!keymap.has(wanted) || (forShortcut && !keymap.equals(VirtualKeymap.US))) {
            deadline.sleep(keymapInUse.remaining(), "typing");
            VirtualKeymap next = VirtualKeymap.with(wanted);
            load(keyboard.get(), next);
            keymap = next;
        }
    }

    private List<Integer> codesOf(int keysym, List<NamedKey> held) {
        VirtualKeymap.Stroke stroke = keymap.strokeOf(keysym);
        var codes = new LinkedHashSet<>(held.stream().map(VirtualKeymap::codeOf).toList());
        if (stroke.shifted()) {
            codes.add(VirtualKeymap.codeOf(NamedKey.SHIFT));
        }
        codes.add(stroke.code());
        return List.copyOf(codes);
    }

    private void flushKeys(Deadline deadline) {
        compositor.sync(deadline);
        keymapInUse = Deadline.after(LOOK_UP);
    }

    /** The compositor does not work a virtual keyboard's modifiers out from its keys. */
    private void key(int code, boolean down) {
        keyboard.get().send(1, now(), code, down ? 1 : 0);
        int mask = VirtualKeymap.maskOf(code);
        if (mask != 0) {
            modifiers = down ? modifiers | mask : modifiers & ~mask;
            keyboard.get().send(2, modifiers, 0, 0, 0);
        }
    }

    private static WaylandProxy load(WaylandProxy keyboard, VirtualKeymap keymap) {
        byte[] text = (keymap.text() + "\0").getBytes(US_ASCII);
        try (var memory = new SharedMemory(text.length)) {
            memory.bytes().put(0, text);
            keyboard.send(0, XKB_TEXT, memory.descriptor(), text.length);
            return keyboard;
        } catch (IOException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "no memory for a keymap: " + e.getMessage(), "free some memory", e);
        }
    }

    /** Java's clock is the monotonic one that compositors stamp events with. */
    private static int now() {
        return (int) TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
