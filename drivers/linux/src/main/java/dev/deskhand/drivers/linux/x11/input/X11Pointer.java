package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Moves, clicks, drags and scrolls. Buttons are numbered as X numbers them. */
final class X11Pointer {
    private static final Duration STEP = Duration.ofMillis(10);
    private static final int MIN_STEPS = 8;

    /** All eight but Caps Lock and Mod2, which is Num Lock. */
    private static final int MODIFIERS_BUT_LOCKS = 0xED;

    private static final int BUTTONS = 0x1F00;

    /** A window manager freezes the pointer at each click until it has dealt with it, and later moves wait in line. */
    private static final Duration THAW = Duration.ofSeconds(2);

    private static final Duration CLEAN_UP = Duration.ofSeconds(1);

    private final X11Server server;
    private final X11Connection connection;
    private final Xtest xtest;

    X11Pointer(X11Server server) {
        this.server = server;
        connection = server.connection();
        xtest = new Xtest(server);
    }

    Point position(Deadline deadline) {
        return positionIn(query(deadline));
    }

    /**
     * Throws unless the pointer arrives, since a program that holds it captive would get the click elsewhere.
     *
     * @return whether it is certain that no modifier key is down
     */
    boolean move(Point to, Deadline deadline) {
        X11Packet reply = sendMove(to, deadline);
        if (!arrives(reply, to, deadline)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the pointer went to " + position(deadline) + " instead of " + to + ", so no button was pressed",
                    "someone is moving it or a program confines it; try again, or press Escape first");
        }
        return (stateIn(reply) & MODIFIERS_BUT_LOCKS) == 0;
    }

    void click(int button, int times, List<Integer> held, Deadline deadline) {
        var requests = new ArrayList<>(xtest.keys(held, true));
        for (int click = 0; click < times; click++) {
            requests.add(xtest.button(button, true));
            requests.add(xtest.button(button, false));
        }
        requests.addAll(xtest.keys(held, false));
        deadline.checkCancelled();
        release(requests, connection.ask(X11Protocol.queryPointer(server.root())), deadline);
    }

    void drag(Gesture.Drag drag, int button, List<Integer> held, Deadline deadline) {
        int steps = (int) Math.max(MIN_STEPS, drag.duration().dividedBy(STEP));
        Duration pause = drag.duration().dividedBy(steps);
        Point way = drag.to().minus(drag.from());
        var press = new ArrayList<>(xtest.keys(held, true));
        press.add(xtest.button(button, true));
        var release = new ArrayList<>(List.of(xtest.button(button, false)));
        release.addAll(xtest.keys(held, false));
        var before = connection.ask(X11Protocol.queryPointer(server.root()));
        try {
            connection.sync(press, deadline);
            boolean following = true;
            for (int step = 1; step <= steps; step++) {
                Point next = drag.from().plus(new Point(way.x() * step / steps, way.y() * step / steps));
                X11Packet reply = sendMove(next, deadline);
                // X merges moves that wait in line. A program may confine the pointer, so one miss ends the waiting.
                following = following && arrives(reply, next, deadline);
                deadline.sleep(pause, "dragging");
            }
        } catch (RuntimeException e) {
            var _ = Deadline.after(CLEAN_UP).completes(connection.ask(release, X11Protocol.getInputFocus()));
            throw e;
        }
        release(release, before, deadline);
    }

    /**
     * Sends requests that end with a button's release, and waits until it has passed the window manager. X gives a release
     * that is still in line the pointer's latest position, so the next move would turn a click into a drag.
     */
    private void release(List<X11Request> requests, CompletableFuture<X11Packet> before, Deadline deadline) {
        var after = connection.ask(requests, X11Protocol.queryPointer(server.root()));
        int ours = BUTTONS & ~stateIn(X11Connection.granted(X11Connection.await(before, deadline)));
        if ((stateIn(X11Connection.granted(X11Connection.await(after, deadline))) & ours) != 0
                && !Polling.until(THAW, deadline, () -> (stateIn(query(deadline)) & ours) == 0)) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the button was pressed and released, but the window manager has not passed that on",
                    "look at the screen before repeating it");
        }
    }

    /** The button to press so that programs see this one. The user may have swapped them for the left hand. */
    static int physical(int logical, X11Packet map) {
        for (int index = 0; index < map.u8(1); index++) {
            if (map.u8(X11Packet.HEAD + index) == logical) {
                return index + 1;
            }
        }
        throw new Failure(
                Code.NOT_SUPPORTED,
                "pointer button " + logical + " is switched off",
                "run: xmodmap -e 'pointer = default'");
    }

    private X11Packet sendMove(Point to, Deadline deadline) {
        var asked = connection.ask(List.of(xtest.move(to)), X11Protocol.queryPointer(server.root()));
        return X11Connection.granted(X11Connection.await(asked, deadline));
    }

    private boolean arrives(X11Packet reply, Point to, Deadline deadline) {
        return positionIn(reply).equals(to)
                || Polling.until(THAW, deadline, () -> position(deadline).equals(to));
    }

    private X11Packet query(Deadline deadline) {
        return connection.answer(X11Protocol.queryPointer(server.root()), deadline);
    }

    private static int stateIn(X11Packet reply) {
        return reply.u16(24);
    }

    private static Point positionIn(X11Packet reply) {
        return new Point(reply.i16(16), reply.i16(18));
    }
}
