package dev.deskhand.drivers.linux.x11.input;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.X11Codes;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One server's keyboard and pointer. */
public final class X11Devices implements InputDevices {
    private static final Duration SLOW_MANAGER = Duration.ofSeconds(5);
    private static final Duration APPROACH = Duration.ofMillis(250);

    private final X11Server server;
    private final Xkb xkb;
    private final Xtest xtest;
    private final Set<Key> heldByUs = ConcurrentHashMap.newKeySet();

    /** The manager moves the focus some time after a click or a shortcut, and keys sent before that would go astray. */
    private volatile boolean focusMayMove = true;

    /** The own window of the manager that answered last, or 0. */
    private volatile int managerAnswered;

    public X11Devices(X11Server server) {
        this.server = server;
        xkb = new Xkb(server);
        xtest = new Xtest(server);
    }

    @Override
    public InputPacing pacing() {
        return InputPacing.CONFIRMED;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        server.request(X11Extension.XTEST, 0);
        if (usesKeys(plan)) {
            var _ = resolveKeys(plan, keyboard(deadline));
        }
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        server.request(X11Extension.XTEST, 0);
        if (!usesKeys(plan)) {
            if (plan.points().isEmpty() && plan.has(InputEvent.Wheel.class)) {
                awaitModifiersReleased(deadline);
            }
            return new XtestSender(plan, Map.of(), null);
        }
        boolean toFocus =
                plan.points().isEmpty() && !(plan.events().getFirst() instanceof InputEvent.HeldKey key && !key.down());
        X11Keyboard keyboard = toFocus ? focusedKeyboard(deadline) : keyboard(deadline);
        return new XtestSender(plan, resolveKeys(plan, keyboard), keyboard);
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        return Optional.of(new X11Pointer(server, false).position(deadline));
    }

    private final class XtestSender implements Sender {
        private final X11Pointer pointer;
        private final Map<Key, Integer> keycodes;
        private final boolean clicks;

        /** Reading the keymap is most of a key's cost, so the one that was checked serves the first event. */
        private @Nullable X11Keyboard checked;

        XtestSender(InputPlan plan, Map<Key, Integer> keycodes, @Nullable X11Keyboard checked) {
            this.keycodes = keycodes;
            this.checked = checked;
            clicks = plan.has(InputEvent.Button.class);
            pointer = new X11Pointer(server, plan.has(InputEvent.Button.class) || plan.has(InputEvent.Wheel.class));
        }

        @Override
        public void sendNext(Queue<InputEvent> events, Deadline deadline) {
            switch (events.element()) {
                case InputEvent.Motion motion -> {
                    events.remove();
                    move(motion, !events.isEmpty(), deadline);
                }
                case InputEvent.Button _, InputEvent.Wheel _, InputEvent.HeldKey _ -> pressAll(events, deadline);
                case InputEvent.Tap tap -> {
                    try (X11Keyboard keyboard = checked != null ? checked : focusedKeyboard(deadline)) {
                        events.remove();
                        focusMayMove = true;
                        keyboard.press(tap.chord(), tap.hold(), deadline);
                    }
                }
                case InputEvent.Text text -> {
                    try (X11Keyboard keyboard = checked != null ? checked : focusedKeyboard(deadline)) {
                        events.remove();
                        keyboard.type(text.asGiven(), deadline);
                    }
                }
                case InputEvent.Pause pause -> {
                    events.remove();
                    pause.await(deadline);
                }
            }
            checked = null;
        }

        private void move(InputEvent.Motion motion, boolean pressFollows, Deadline deadline) {
            if (!motion.mustArrive()) {
                pointer.dragTo(motion.to(), deadline);
                return;
            }
            if (clicks) {
                approach(motion.to(), deadline);
            }
            if (!pointer.move(motion.to(), deadline) && pressFollows) {
                awaitModifiersReleased(deadline);
                pointer.move(motion.to(), deadline);
            }
        }

        /** Just after a popover has closed, GTK 4 drops a click unless it has seen the pointer move within the window. */
        private void approach(Point target, Deadline deadline) {
            server.connection().send(xtest.move(target.plus(new Point(target.x() > 0 ? -1 : 1, 0))));
            var clientSync = new X11ClientSync(server);
            int window = server.focused(deadline);
            if (window != 0 && clientSync.answersPings(window, deadline)) {
                var _ = clientSync.ping(window, APPROACH, deadline);
            }
        }

        /** One write for all that follow each other, so that a click is whole even if this process is killed. */
        private void pressAll(Queue<InputEvent> events, Deadline deadline) {
            var requests = new ArrayList<X11Request>();
            Duration delay = Duration.ZERO;
            for (var next = requestsFor(events.peek(), deadline);
                    !next.isEmpty();
                    next = requestsFor(events.peek(), deadline)) {
                requests.add(Xtest.after(delay, next.getFirst()));
                requests.addAll(next.subList(1, next.size()));
                delay = events.remove() instanceof InputEvent.Button last
                        ? takeBriefPause(last, events)
                        : Duration.ZERO;
            }
            focusMayMove = true;
            pointer.send(requests, deadline);
        }

        /** The server times the pauses within a single, double or triple click, so that no load can stretch them. */
        private static Duration takeBriefPause(InputEvent.Button last, Queue<InputEvent> events) {
            if (events.peek() instanceof InputEvent.Pause pause
                    && pause.isBrief()
                    && events.stream().skip(1).findFirst().orElse(null) instanceof InputEvent.Button next
                    && (last.down() || next.click() > 1)) {
                events.remove();
                return pause.duration();
            }
            return Duration.ZERO;
        }

        private List<X11Request> requestsFor(@Nullable InputEvent event, Deadline deadline) {
            if (event instanceof InputEvent.Button(var button, boolean down, int _)) {
                return List.of(pointer.button(X11Codes.button(button), down, deadline));
            } else if (event instanceof InputEvent.Wheel(var direction)) {
                int button = X11Codes.button(direction);
                return List.of(pointer.button(button, true, deadline), pointer.button(button, false, deadline));
            } else if (event instanceof InputEvent.HeldKey(Key key, boolean down)) {
                var _ = down ? heldByUs.add(key) : heldByUs.remove(key);
                return List.of(xtest.key(requireNonNull(keycodes.get(key)), down));
            }
            return List.of();
        }
    }

    private static boolean usesKeys(InputPlan plan) {
        return plan.has(InputEvent.Text.class) || plan.has(InputEvent.Tap.class) || plan.has(InputEvent.HeldKey.class);
    }

    /** Throws unless the layout can give every key and character. Returns the keycodes of those that are held. */
    private static Map<Key, Integer> resolveKeys(InputPlan plan, X11Keyboard keyboard) {
        keyboard.keysymsOf(plan.text());
        plan.all(InputEvent.Tap.class).forEach(tap -> keyboard.keysymOf(tap.chord()));
        var keycodes = new HashMap<Key, Integer>();
        plan.all(InputEvent.HeldKey.class).forEach(held -> keycodes.computeIfAbsent(held.key(), keyboard::keycodeOf));
        return keycodes;
    }

    private void awaitModifiersReleased(Deadline deadline) {
        if (heldByUs.isEmpty() && server.has(X11Extension.XKB)) {
            Polling.awaitModifiersReleased(deadline, () -> xkb.state(deadline).held() == 0);
        }
    }

    private X11Keyboard focusedKeyboard(Deadline deadline) {
        awaitModifiersReleased(deadline);
        if (focusMayMove) {
            awaitManager(deadline);
            focusMayMove = false;
        }
        return keyboard(deadline);
    }

    /** Some managers never answer. One that did and now does not has yet to move the focus, so keys would go astray. */
    private void awaitManager(Deadline deadline) {
        Deadline limit = deadline.within(SLOW_MANAGER);
        while (!new X11ClientSync(server).manager(deadline)) {
            if (managerAnswered == 0 || managerAnswered != server.manager(deadline)) {
                return;
            }
            if (limit.expired()) {
                throw new Failure(
                        Code.FOCUS_REFUSED,
                        "the window manager has stopped answering, so no key was pressed",
                        "try again once it responds");
            }
        }
        managerAnswered = server.manager(deadline);
    }

    private X11Keyboard keyboard(Deadline deadline) {
        return new X11Keyboard(server, xkb, heldByUs.isEmpty(), deadline);
    }
}
