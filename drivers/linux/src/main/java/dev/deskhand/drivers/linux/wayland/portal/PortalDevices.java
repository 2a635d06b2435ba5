package dev.deskhand.drivers.linux.wayland.portal;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.atspi.AtspiElements;
import dev.deskhand.drivers.linux.wayland.seat.EvdevCodes;
import dev.deskhand.drivers.linux.wayland.seat.WaylandKeyboardLayouts;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.x11.input.Keysyms;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The user's own keyboard and pointer, through the portal. A compositor silently drops what the layout lacks. */
public final class PortalDevices implements InputDevices {
    private static final String KEYSYM = "NotifyKeyboardKeysym";
    private static final String KEYCODE = "NotifyKeyboardKeycode";
    private static final Duration NOTICE = Duration.ofMillis(250);
    private static final double INSIDE = 0.2;
    private static final Path LIGHTS = Path.of("/sys/class/leds");

    private final PortalConsent consent;
    private final WaylandOutputs monitors;
    private final WaylandKeyboardLayouts layouts;
    private final FocusedFieldInserter inserter;
    private final boolean countsPixels;
    private @Nullable Point sentTo;
    private @Nullable Point draggedTo;

    public PortalDevices(
            PortalConsent consent,
            WaylandConnection compositor,
            WaylandOutputs monitors,
            Supplier<AtspiElements> elements) {
        // Only mutter takes a place on a scaled monitor to be in pixels.
        countsPixels = compositor.isMutter();
        this.consent = consent;
        this.monitors = monitors;
        layouts = new WaylandKeyboardLayouts(compositor);
        inserter = new FocusedFieldInserter(elements);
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
        consent.requireNotRefused();
        plan.chords().forEach(chord -> Keysyms.of(chord.key()));
        if (layouts.refresh(deadline)) {
            requireKeys(plan, deadline);
        }
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        PortalConsent.Sharing sharing = consent.require(deadline);
        if (!sharing.grant().input()) {
            throw DriverFailures.denied(
                            "the user shares the screen but has not allowed input",
                            "call computer_permissions with request true")
                    .with("next_action", SystemPermissions.ASK);
        }
        List<Display> displays = monitors.displays(deadline);
        for (Point point : plan.points()) {
            Display display = displayAt(point, displays)
                    .orElseThrow(() -> Failure.invalid(
                            "screen point " + point + " is on no monitor", "list them with computer_displays"));
            sharing.of(display, displays);
        }
        if (!layouts.refresh(deadline)) {
            // A seat without devices gets ours with their first events, which no program hears.
            tap(Keysyms.SHIFT, deadline);
            portal(deadline).emit("NotifyPointerMotion", "dd", deadline, 0.0, 0.0);
            Polling.until(Duration.ofSeconds(2), deadline, () -> layouts.refresh(deadline));
            deadline.sleep(NOTICE, "waiting for programs to notice the keyboard");
            requireKeys(plan, deadline);
        }
        return firstMissing(plan.text()).isPresent() ? this::insertOrSendNext : this::sendNext;
    }

    /** The text goes into the field whole, since it is read back from there. */
    private void insertOrSendNext(Queue<InputEvent> events, Deadline deadline) {
        if (!(events.element() instanceof InputEvent.Text)) {
            sendNext(events, deadline);
            return;
        }
        var text = new StringBuilder();
        while (events.peek() instanceof InputEvent.Text || events.peek() instanceof InputEvent.Pause) {
            if (events.remove() instanceof InputEvent.Text piece) {
                text.append(piece.withLineFeeds());
            }
        }
        inserter.insert(text.toString(), deadline);
    }

    private void sendNext(Queue<InputEvent> events, Deadline deadline) {
        switch (events.remove()) {
            case InputEvent.Motion motion -> moveTo(motion.to(), deadline);
            case InputEvent.Button button -> button(button.button(), button.down(), deadline);
            case InputEvent.Wheel wheel -> turn(wheel.direction(), deadline);
            case InputEvent.HeldKey key -> modifier(key.requireModifier(), key.down(), deadline);
            case InputEvent.Tap tap -> press(tap.chord(), tap.hold(), deadline);
            case InputEvent.Text text -> type(text.withLineFeeds(), deadline);
            case InputEvent.Pause pause -> pause.await(deadline);
        }
    }

    private void moveTo(Point point, Deadline deadline) {
        List<Display> displays = monitors.displays(deadline);
        // A drag may cross a gap between monitors.
        displayAt(point, displays).ifPresent(display -> {
            Point within = point.minus(display.bounds().origin());
            Point from = draggedTo;
            if (from == null || !countsPixels || display.scale() == 1) {
                from = jumpTowards(within, display, displays, deadline)
                        .plus(display.bounds().origin());
            }
            if (!from.equals(point)) {
                portal(deadline).emit("NotifyPointerMotion", "dd", deadline, (double) (point.x() - from.x()), (double)
                        (point.y() - from.y()));
            }
            sentTo = point;
            draggedTo = draggedTo == null ? null : point;
        });
    }

    /** Returns the place reached. The portal lets no number through that is beyond the monitor's size in units. */
    private Point jumpTowards(Point within, Display display, List<Display> displays, Deadline deadline) {
        double scale = countsPixels ? display.scale() : 1;
        var reached = new Point(Math.min(within.x(), (int) ((display.width() - 1) / scale)), Math.min(within.y(), (int)
                ((display.height() - 1) / scale)));
        int node = consent.require(deadline).of(display, displays).node();
        // A little inside, so that the compositor's division does not fall short.
        double x = (reached.x() + INSIDE) * scale;
        double y = (reached.y() + INSIDE) * scale;
        portal(deadline).emit("NotifyPointerMotionAbsolute", "udd", deadline, node, x, y);
        return reached;
    }

    private void button(Gesture.Button button, boolean down, Deadline deadline) {
        draggedTo = down ? sentTo : null;
        portal(deadline).emit("NotifyPointerButton", "iu", deadline, EvdevCodes.of(button), down ? 1 : 0);
    }

    private void turn(Gesture.Direction direction, Deadline deadline) {
        int axis = EvdevCodes.axis(direction);
        portal(deadline).emit("NotifyPointerAxisDiscrete", "ui", deadline, axis, EvdevCodes.sign(direction));
    }

    private void modifier(NamedKey key, boolean down, Deadline deadline) {
        portal(deadline).emit(KEYSYM, "iu", deadline, Keysyms.of(key), down ? 1 : 0);
    }

    private void press(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
        int keysym = Keysyms.customary(chord.key());
        InputDelivery.thenRelease(
                () -> {
                    chord.held().forEach(key -> modifier(key, true, deadline));
                    boolean bySymbol = layouts.alwaysHas(keysym);
                    String member = bySymbol ? KEYSYM : KEYCODE;
                    int key = bySymbol ? keysym : layouts.keyOf(keysym).orElseThrow(() -> missing(chord.key()));
                    InputDelivery.holdDown(
                            () -> portal(deadline).emit(member, "iu", deadline, key, 1),
                            hold,
                            cleanUp -> portal(cleanUp).emit(member, "iu", cleanUp, key, 0),
                            deadline);
                },
                cleanUp -> chord.held().reversed().forEach(key -> modifier(key, false, cleanUp)));
    }

    private void type(String piece, Deadline deadline) {
        piece.codePoints().forEach(character -> tap(Keysyms.customary(character), deadline));
    }

    private void tap(int keysym, Deadline deadline) {
        InputDelivery.thenRelease(
                () -> portal(deadline).emit(KEYSYM, "iu", deadline, keysym, 1),
                cleanUp -> portal(cleanUp).emit(KEYSYM, "iu", cleanUp, keysym, 0));
    }

    private void requireKeys(InputPlan plan, Deadline deadline) {
        String text = plan.text();
        OptionalInt missing = firstMissing(text);
        if (missing.isPresent() && !inserter.takes(text, deadline)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "with this keyboard's layouts and Caps Lock the compositor could drop or change "
                            + DriverFailures.nameOf(missing.getAsInt())
                            + ", and no focused field takes the text directly, so nothing was typed",
                    "click a text field first and leave out tabs, or use computer_act set_value");
        }
        plan.all(InputEvent.HeldKey.class).forEach(held -> requireInLayouts(held.requireModifier()));
        plan.chords().forEach(chord -> {
            chord.held().forEach(this::requireInLayouts);
            int keysym = Keysyms.customary(chord.key());
            if (!layouts.alwaysHas(keysym)
                    && (chord.held().isEmpty() || layouts.keyOf(keysym).isEmpty())) {
                throw missing(chord.key());
            }
        });
    }

    private void requireInLayouts(NamedKey modifier) {
        if (!layouts.alwaysHas(Keysyms.of(modifier))) {
            throw missing(modifier);
        }
    }

    private OptionalInt firstMissing(String text) {
        boolean capitals = !text.isEmpty() && isCapsLockOn();
        return text.codePoints()
                .filter(character -> !layouts.alwaysHas(Keysyms.customary(character))
                        || (capitals && Character.toUpperCase(character) != Character.toLowerCase(character)))
                .findFirst();
    }

    private PortalSession portal(Deadline deadline) {
        return consent.require(deadline).portal();
    }

    /** Wayland tells only the focused program, but the kernel shows the keyboard's light. */
    private static boolean isCapsLockOn() {
        try (var lights = Files.newDirectoryStream(LIGHTS, "*::capslock")) {
            for (Path light : lights) {
                if (!Files.readString(light.resolve("brightness")).strip().equals("0")) {
                    return true;
                }
            }
        } catch (IOException _) {
            // This machine has no such lights.
        }
        return false;
    }

    private static Optional<Display> displayAt(Point point, List<Display> displays) {
        return displays.stream()
                .filter(display -> display.bounds().contains(point))
                .findFirst();
    }

    private static Failure missing(Key key) {
        return DriverFailures.noSuchKey(key, "one of the keyboard's layouts");
    }
}
