package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.drivers.common.X11Buttons;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One server's keyboard and pointer. */
public final class X11Devices implements Input {
    private static final Duration LET_GO = Duration.ofSeconds(1);
    private static final Duration SLOW_MANAGER = Duration.ofSeconds(5);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);

    private final X11Server server;
    private final Xkb xkb;
    private final X11Pointer pointer;
    private final Keysyms keysyms = new Keysyms();

    /** The keycode or button number of each that is held by request. */
    private final Map<KeyOrButton, Integer> gripped = new ConcurrentHashMap<>();

    /** The manager moves the focus some time after a click or a shortcut, and keys sent before that would go astray. */
    private volatile boolean focusMayMove = true;

    /** The own window of the manager that answered last, or 0. */
    private volatile int managerAnswered;

    public X11Devices(X11Server server) {
        this.server = server;
        xkb = new Xkb(server);
        pointer = new X11Pointer(server);
    }

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        server.request(X11Extension.XTEST, 0);
        switch (gesture) {
            case Gesture.Type type -> keyboard(deadline).keysymsOf(type.text());
            case Gesture.Press press -> keyboard(deadline).keysymOf(press.chord());
            case Gesture.Click click -> modifiers(click.held(), deadline);
            case Gesture.Drag drag -> modifiers(drag.held(), deadline);
            case Gesture.Move _, Gesture.Scroll _ -> {}
        }
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        deadline.checkCancelled();

        switch (gesture) {
            case Gesture.Move move -> pointer.move(move.to(), deadline);
            case Gesture.Click click -> {
                List<Integer> held = modifiers(click.held(), deadline);
                pointer.click(
                        reach(click.at(), X11Buttons.of(click.button()), deadline), click.clicks(), held, deadline);
            }
            case Gesture.Drag drag -> {
                List<Integer> held = modifiers(drag.held(), deadline);
                pointer.drag(drag, reach(drag.from(), X11Buttons.of(drag.button()), deadline), held, deadline);
            }
            case Gesture.Scroll scroll ->
                pointer.click(
                        reach(scroll.at(), X11Buttons.of(scroll.direction()), deadline),
                        scroll.ticks(),
                        List.of(),
                        deadline);
            case Gesture.Type type -> {
                try (X11Keyboard keyboard = focusedKeyboard(deadline)) {
                    keyboard.type(type.text(), deadline);
                }
            }
            case Gesture.Press press -> {
                try (X11Keyboard keyboard = focusedKeyboard(deadline)) {
                    focusMayMove = true;
                    keyboard.press(press.chord(), deadline);
                }
            }
        }
    }

    @Override
    public void hold(KeyOrButton control, boolean down, Deadline deadline) {
        var xtest = new Xtest(server);
        Integer known = gripped.get(control);
        int code = known != null
                ? known
                : switch (control) {
                    case KeyOrButton.OfKey(Key key) ->
                        (down ? focusedKeyboard(deadline) : keyboard(deadline)).keycodeOf(key);
                    case KeyOrButton.OfButton(Gesture.Button button) ->
                        X11Pointer.physical(
                                X11Buttons.of(button),
                                server.connection().answer(X11Protocol.getPointerMapping(), deadline));
                };
        focusMayMove = true;
        server.connection()
                .sync(
                        List.of(
                                control instanceof KeyOrButton.OfKey
                                        ? xtest.key(code, down)
                                        : xtest.button(code, down)),
                        deadline);
        var _ = down ? gripped.put(control, code) : gripped.remove(control);
    }

    @Override
    public Point pointer(Deadline deadline) {
        return pointer.position(deadline);
    }

    /** Goes to the point, if there is one, and returns the button to press there. */
    private int reach(@Nullable Point point, int button, Deadline deadline) {
        var mapping = server.connection().ask(X11Protocol.getPointerMapping());
        if (point == null) {
            awaitModifiersReleased(deadline);
        } else if (!pointer.move(point, deadline)) {
            awaitModifiersReleased(deadline);
            pointer.move(point, deadline);
        }
        focusMayMove = true;
        return X11Pointer.physical(button, X11Connection.granted(X11Connection.await(mapping, deadline)));
    }

    /** A modifier that a person holds would turn our text into shortcuts, and releasing it for them can leave it stuck. */
    private void awaitModifiersReleased(Deadline deadline) {
        Deadline limit = Deadline.after(LET_GO);
        while (gripped.isEmpty()
                && server.has(X11Extension.XKB)
                && xkb.state(deadline).held() != 0) {
            if (limit.expired()) {
                throw new Failure(
                        Code.NOT_ACTIONABLE,
                        "a modifier key is being held down on this desktop, so nothing was pressed",
                        "try again when it is released; if it is stuck, ask the user to tap it");
            }
            deadline.sleep(LOOK_AGAIN, "waiting for a held modifier key to be released");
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
        return new X11Keyboard(server, xkb, keysyms, gripped.isEmpty(), deadline);
    }

    private List<Integer> modifiers(List<NamedKey> held, Deadline deadline) {
        return held.isEmpty() ? List.of() : keyboard(deadline).modifiers(held);
    }
}
