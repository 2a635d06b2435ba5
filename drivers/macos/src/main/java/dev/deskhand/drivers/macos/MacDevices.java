package dev.deskhand.drivers.macos;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The keyboard and the pointer. macOS keeps no state for us: each event names its modifiers, place and click count. */
final class MacDevices implements InputDevices {
    private static final String SENDING = "sending input";
    private static final int MOVED = 5;

    /** A button's number, and its types of event. */
    private record Types(int number, int down, int up, int dragged) {
        static Types of(Gesture.Button button) {
            return switch (button) {
                case LEFT -> new Types(0, 1, 2, 6);
                case RIGHT -> new Types(1, 3, 4, 7);
                case MIDDLE -> new Types(2, 25, 26, 27);
            };
        }
    }

    /** A program comes to the front some time after the click, and until then keys go to the one before. */
    private static final Duration ACTIVATION = Duration.ofMillis(150);

    private final MacSystem mac;
    private final NativeThreads threads;
    private final Set<NamedKey> held = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Types pressed;
    private volatile @Nullable Point draggedTo;
    private volatile Deadline activated = Deadline.after(Duration.ZERO);

    MacDevices(MacSystem mac, NativeThreads threads) {
        this.mac = mac;
        this.threads = threads;
    }

    @Override
    public InputPacing pacing() {
        return InputPacing.UNCONFIRMED;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        plan.all(InputEvent.HeldKey.class).forEach(InputEvent.HeldKey::requireModifier);
        threads.run(deadline, "checking the desktop", () -> {
            MacPermissions.requireInput(mac);
            plan.chords().forEach(chord -> MacKeyCodes.of(chord, () -> mac.layout(deadline)));
        });
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        if (plan.has(InputEvent.Text.class) || plan.has(InputEvent.Tap.class)) {
            deadline.sleep(activated.remaining(), "waiting for the clicked window");
        }
        return this::sendNext;
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        return Optional.of(threads.call(deadline, "finding the pointer", mac::pointer));
    }

    private void sendNext(Queue<InputEvent> events, Deadline deadline) {
        switch (events.remove()) {
            case InputEvent.Motion motion -> moveTo(motion.to(), deadline);
            case InputEvent.Button button -> button(button.button(), button.down(), button.click(), deadline);
            case InputEvent.Wheel wheel -> turn(wheel.direction(), deadline);
            case InputEvent.HeldKey key -> modifier(key.requireModifier(), key.down(), deadline);
            case InputEvent.Tap tap -> press(tap.chord(), tap.hold(), deadline);
            case InputEvent.Text text -> type(text.withLineFeeds(), deadline);
            case InputEvent.Pause pause -> pause.await(deadline);
        }
    }

    private void moveTo(Point point, Deadline deadline) {
        Types button = pressed;
        draggedTo = button == null ? null : point;
        Event motion = button == null
                ? new Event.Mouse(MOVED, point, 0, 0, flags())
                : new Event.Mouse(button.dragged, point, button.number, 1, flags());
        post(deadline, () -> List.of(motion));
    }

    private void button(Gesture.Button button, boolean down, int click, Deadline deadline) {
        Types types = Types.of(button);
        // The last motion of a drag may not have arrived yet.
        Optional<Point> known = Optional.ofNullable(draggedTo);
        pressed = down ? types : null;
        draggedTo = null;
        int type = down ? types.down : types.up;
        post(
                deadline,
                () -> List.of(new Event.Mouse(type, known.orElseGet(mac::pointer), types.number, click, flags())));
        activated = Deadline.after(ACTIVATION);
    }

    private void turn(Gesture.Direction direction, Deadline deadline) {
        Event tick = switch (direction) {
            case UP -> new Event.Wheel(1, 0, flags());
            case DOWN -> new Event.Wheel(-1, 0, flags());
            case LEFT -> new Event.Wheel(0, 1, flags());
            case RIGHT -> new Event.Wheel(0, -1, flags());
        };
        post(deadline, () -> List.of(tick));
    }

    private void modifier(NamedKey key, boolean down, Deadline deadline) {
        var _ = down ? held.add(key) : held.remove(key);
        List<Event> change = List.of(new Event.Key(MacKeyCodes.of(key).code(), down, flags(), ""));
        post(deadline, () -> change);
    }

    private void press(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
        List<Event> stroke = strokeOf(chord, deadline);
        int half = stroke.size() / 2;
        InputDelivery.holdDown(
                () -> post(deadline, () -> stroke.subList(0, half)),
                hold,
                cleanUp -> post(cleanUp, () -> stroke.subList(half, stroke.size())),
                deadline);
    }

    /** The presses, and then as many releases. */
    private List<Event> strokeOf(KeyChord chord, Deadline deadline) {
        return threads.call(deadline, SENDING, () -> {
            var modifiers = new ArrayList<>(chord.held());
            var events = new ArrayList<Event>();
            if (chord.key() instanceof NamedKey named && named.isModifier()) {
                modifiers.add(named);
            } else {
                long flags = flags() | MacKeyCodes.flagsOf(modifiers);
                events.addAll(MacKeyCodes.of(chord, () -> mac.layout(deadline))
                        .map(stroke -> tap(stroke.code(), flags | stroke.flags(), ""))
                        .orElseGet(() -> tap(0, flags, chord.key().toString())));
            }
            for (int count = modifiers.size(); count > 0; count--) {
                int code = MacKeyCodes.of(modifiers.get(count - 1)).code();
                events.addFirst(
                        new Event.Key(code, true, flags() | MacKeyCodes.flagsOf(modifiers.subList(0, count)), ""));
                events.addLast(
                        new Event.Key(code, false, flags() | MacKeyCodes.flagsOf(modifiers.subList(0, count - 1)), ""));
            }
            return events;
        });
    }

    private void type(String piece, Deadline deadline) {
        post(deadline, () -> {
            MacPermissions.requireInput(mac);
            return piece.codePoints()
                    .mapToObj(character -> switch (character) {
                        case '\n' -> tap(MacKeyCodes.of(NamedKey.ENTER).code(), 0, "");
                        case '\t' -> tap(MacKeyCodes.of(NamedKey.TAB).code(), 0, "");
                        case ' ' -> tap(MacKeyCodes.of(NamedKey.SPACE).code(), 0, " ");
                        default -> tap(0, 0, Character.toString(character));
                    })
                    .flatMap(List::stream)
                    .toList();
        });
    }

    private static List<Event> tap(int code, long flags, String text) {
        return List.of(new Event.Key(code, true, flags, text), new Event.Key(code, false, flags, text));
    }

    private long flags() {
        return MacKeyCodes.flagsOf(held);
    }

    private void post(Deadline deadline, Supplier<List<Event>> events) {
        threads.run(deadline, SENDING, () -> mac.post(events.get(), deadline));
    }
}
