package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The pointer for the length of one gesture. Buttons are numbered as X numbers them. */
final class X11Pointer {
    /** All eight but Caps Lock and Mod2, which is Num Lock. */
    private static final int MODIFIERS_BUT_LOCKS = 0xED;

    /** In a reply's state, the bits of buttons 1 to 5. */
    private static final int BUTTONS = 0x1F00;

    /** A window manager freezes the pointer at each click until it has dealt with it, and later moves wait in line. */
    private static final Duration THAW = Duration.ofSeconds(2);

    private final X11Server server;
    private final X11Connection connection;
    private final Xtest xtest;

    /** Asked for at the start, so that the answers come with that of the first move. */
    private record Initial(CompletableFuture<X11Packet> buttonMap, CompletableFuture<X11Packet> state) {}

    private final @Nullable Initial initial;
    private int released;
    private boolean following = true;

    X11Pointer(X11Server server, boolean pressesButtons) {
        this.server = server;
        connection = server.connection();
        xtest = new Xtest(server);
        initial = pressesButtons
                ? new Initial(
                        connection.ask(X11Protocol.getPointerMapping()),
                        connection.ask(X11Protocol.queryPointer(server.root())))
                : null;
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
            throw DriverFailures.pointerMissed(position(deadline), to);
        }
        return (stateIn(reply) & MODIFIERS_BUT_LOCKS) == 0;
    }

    /** X merges moves that wait in line. A program may confine the pointer, so one miss ends the waiting. */
    void dragTo(Point next, Deadline deadline) {
        X11Packet reply = sendMove(next, deadline);
        following = following && arrives(reply, next, deadline);
    }

    /** The request after which programs see this button. The user may have swapped them for the left hand. */
    X11Request button(int logical, boolean down, Deadline deadline) {
        X11Packet map = granted(Objects.requireNonNull(initial).buttonMap(), deadline);
        for (int index = 0; index < map.u8(1); index++) {
            if (map.u8(X11Packet.HEAD + index) == logical) {
                int bit = BUTTONS & (0x80 << logical);
                released = down ? released & ~bit : released | bit;
                return xtest.button(index + 1, down);
            }
        }
        throw new Failure(
                        Code.NOT_SUPPORTED,
                        "pointer button " + logical + " is switched off",
                        "run: xmodmap -e 'pointer = default'")
                .withSent(Failure.Sent.NOTHING);
    }

    /**
     * Sends requests, and waits until the releases among them have passed the window manager. X gives a release that is
     * still in line the pointer's latest position, so the next move would turn a click into a drag.
     */
    void send(List<X11Request> requests, Deadline deadline) {
        X11Packet after = granted(connection.ask(requests, X11Protocol.queryPointer(server.root())), deadline);
        int ours = initial == null ? 0 : released & ~stateIn(granted(initial.state(), deadline));
        if ((stateIn(after) & ours) != 0
                && !Polling.until(THAW, deadline, () -> (stateIn(query(deadline)) & ours) == 0)) {
            throw new Failure(
                            Code.EFFECT_UNKNOWN,
                            "the button was pressed and released, but the window manager has not passed that on",
                            "look at the screen before repeating it")
                    .withSent(Failure.Sent.SOMETHING);
        }
    }

    private X11Packet sendMove(Point to, Deadline deadline) {
        return granted(connection.ask(List.of(xtest.move(to)), X11Protocol.queryPointer(server.root())), deadline);
    }

    private static X11Packet granted(CompletableFuture<X11Packet> asked, Deadline deadline) {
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
