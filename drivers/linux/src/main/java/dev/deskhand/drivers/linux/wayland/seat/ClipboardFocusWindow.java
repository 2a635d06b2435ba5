package dev.deskhand.drivers.linux.wayland.seat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.SharedMemory;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** Borrows the keyboard's focus with a window of one clear pixel, since only a focused program may use the clipboard. */
final class ClipboardFocusWindow {
    static final String SHELL = "xdg_wm_base";

    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int HAS_KEYBOARD = 2;
    private static final int PIXEL_BYTES = 4;
    private static final int WITH_ALPHA = 0;
    private static final int DESTROY = 0;
    private static final int ATTACH = 1;
    private static final int SET_TITLE = 2;
    private static final int PONG = 3;
    private static final int ACKNOWLEDGE = 4;
    private static final int COMMIT = 6;

    private final WaylandConnection compositor;
    private final WaylandProxy surfaces;
    private final WaylandProxy shell;
    private final WaylandProxy seat;
    private volatile boolean hasKeyboard;

    ClipboardFocusWindow(WaylandConnection compositor) {
        this.compositor = compositor;
        surfaces = compositor.bind("wl_compositor", 1);
        shell = compositor.bind(SHELL, 1, this::onPing);
        seat = compositor.bind("wl_seat", 3, event -> {
            if (event.opcode() == 0) {
                hasKeyboard = (event.number() & HAS_KEYBOARD) != 0;
            }
        });
    }

    /** The work is given the number of the event that brought the focus. On return, the focus is back where it was. */
    void during(Deadline deadline, IntConsumer work) {
        compositor.sync(deadline);
        if (!hasKeyboard) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "this login has no keyboard, without which no program gets the clipboard",
                    "move the pointer with computer_move, which brings one, and try again");
        }
        var made = new ArrayDeque<WaylandProxy>();
        try (var pixel = new SharedMemory(PIXEL_BYTES)) {
            var configured = new CompletableFuture<Integer>();
            var focused = new CompletableFuture<Integer>();
            made.push(seat.create(1, event -> onKeyboard(event, focused), WaylandProxy.Fresh.ID));
            WaylandProxy buffer = compositor.createBuffer(pixel, new Size(1, 1), PIXEL_BYTES, WITH_ALPHA);
            made.push(buffer);
            WaylandProxy surface = surfaces.createUnheard(0, WaylandProxy.Fresh.ID);
            made.push(surface);
            WaylandProxy role =
                    shell.create(2, event -> configured.complete(event.number()), WaylandProxy.Fresh.ID, surface);
            made.push(role);
            WaylandProxy window = role.createUnheard(1, WaylandProxy.Fresh.ID);
            made.push(window);
            window.send(SET_TITLE, "Deskhand clipboard");
            surface.send(COMMIT);
            role.send(ACKNOWLEDGE, compositor.await(configured, deadline, "opening a window for the clipboard"));
            surface.send(ATTACH, buffer, 0, 0);
            surface.send(COMMIT);
            compositor.flush();
            if (!deadline.within(PATIENCE).completes(focused)) {
                throw new Failure(
                        Code.FOCUS_REFUSED,
                        "the desktop gave Deskhand no focus, without which it withholds the clipboard",
                        "look for a menu, a system dialog or a lock screen that holds it");
            }
            // The clipboard's content is announced along with the focus.
            compositor.sync(deadline);
            work.accept(focused.join());
        } catch (IOException e) {
            throw new Failure(Code.PROTOCOL_ERROR, "no window can be made: " + e.getMessage(), "try again", e);
        } finally {
            made.forEach(proxy -> proxy.destroy(DESTROY));
        }
        compositor.sync(deadline);
    }

    private static void onKeyboard(WaylandEvent event, CompletableFuture<Integer> focused) {
        if (event.opcode() == 0) {
            event.descriptor().close();
        } else if (event.opcode() == 1) {
            focused.complete(event.number());
        }
    }

    private void onPing(WaylandEvent event) {
        shell.send(PONG, event.number());
        compositor.flush();
    }
}
