package dev.deskhand.drivers.x11.windows;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.x11.server.Atom;
import dev.deskhand.drivers.x11.server.Barrier;
import dev.deskhand.drivers.x11.server.Core;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.server.Signal;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Packet;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One server's windows. */
public final class X11Windows implements Windows {
    /** Managers obey a pager, where they might suspect a program of stealing the focus. */
    private static final int FROM_PAGER = 2;

    private static final int ALL_FIELDS = 0xF00 | (FROM_PAGER << 12);
    private static final int NORTH_WEST_GRAVITY = 1;
    private static final int STATIC_GRAVITY = 10;
    private static final int ICONIC = 3;
    private static final int VIEWABLE = 2;
    private static final Duration FOCUS_PATIENCE = Duration.ofSeconds(3);
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);
    private static final Duration ANIMATION = Duration.ofSeconds(1);
    private static final Duration AFTER_ANSWER = Duration.ofMillis(150);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(15);

    private final Server server;
    private final Census census;
    private final Barrier barrier;
    private final Signal changed = new Signal();

    public X11Windows(Server server) {
        this.server = server;
        census = new Census(server);
        barrier = new Barrier(server);
        var _ = server.connection().listen(event -> {
            if (isChange(event)) {
                changed.raise();
            }
        });
        var _ = server.connection().lost().thenRun(changed::raise);
    }

    @Override
    public List<Window> list(Deadline deadline) {
        return census.all(deadline);
    }

    @Override
    public Window get(long id, Deadline deadline) {
        return census.find(id, deadline).orElseThrow(() -> gone(id));
    }

    @Override
    public void focus(long id, Deadline deadline) {
        List<Window> all = list(deadline);
        Window before =
                all.stream().filter(window -> window.id() == id).findFirst().orElseThrow(() -> gone(id));
        if (before.focused() && all.stream().filter(Window::visible).limit(1).anyMatch(before::equals)) {
            return;
        }
        activate(before, deadline);
        Window after = await(id, window -> window.focused() && window.visible(), FOCUS_PATIENCE, deadline)
                .orElseThrow(() -> gone(id));
        if (!after.focused() || !after.visible()) {
            String holder = list(deadline).stream()
                    .filter(Window::focused)
                    .findFirst()
                    .map(window -> "; window " + window.id() + " has it")
                    .orElse("");
            throw new Failure(
                    Code.FOCUS_REFUSED,
                    "window " + id + " did not get the focus" + holder,
                    "close any dialog or menu that blocks it, then try again");
        }
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        Window before = get(id, deadline);
        boolean managed = server.manager(deadline) != 0;
        if (change instanceof Change.Place(Rect bounds)) {
            return place(before, bounds, managed, deadline);
        }
        if (change == Change.State.CLOSE) {
            return close(before, managed, deadline);
        }
        if (!managed) {
            return Optional.of(before);
        }
        if (change == Change.State.MINIMIZE) {
            server.tellManager((int) id, Atom.WM_CHANGE_STATE, ICONIC);
            return settle(id, Window::minimized, deadline)
                    .flatMap(after -> after.minimized() ? awaitHidden(after, deadline) : Optional.of(after));
        }
        if (!before.visible()) {
            activate(before, deadline);
        }
        // Restoring undoes one step: a minimised window comes back as it was, maximised or not.
        return change == Change.State.RESTORE && before.minimized()
                ? census.find(id, deadline)
                : maximize(id, change == Change.State.MAXIMIZE, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return census.find(Integer.toUnsignedLong(server.topLevelAt(point, deadline)), deadline)
                .map(Window::id);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        for (int window :
                server.property(server.root(), Atom.NET_CLIENT_LIST, deadline).numbers()) {
            server.watch(window);
        }
        CompletableFuture<?> next = changed.next();
        server.connection().sync(List.of(), deadline);
        return next;
    }

    private void activate(Window window, Deadline deadline) {
        int id = (int) window.id();
        if (server.manager(deadline) == 0) {
            server.connection().send(Core.raise(id), Core.setInputFocus(id));
            return;
        }
        int workspace = server.property(id, Atom.NET_WM_DESKTOP, deadline).first(-1);
        int now = server.now(deadline);
        if (!window.visible() && workspace != -1) {
            server.tellManager(server.root(), Atom.NET_CURRENT_DESKTOP, workspace, now);
        }
        server.tellManager(id, Atom.NET_ACTIVE_WINDOW, FROM_PAGER, now);
        barrier.manager(deadline);
        if (window.minimized()) {
            // The manager may fly it in, and its bounds are wrong until it lands where it was.
            await(id, back -> back.visible() && back.bounds().equals(window.bounds()), ANIMATION, deadline);
        }
    }

    private Optional<Window> place(Window window, Rect bounds, boolean managed, Deadline deadline) {
        int id = (int) window.id();
        if (window.maximized()) {
            maximize(id, false, deadline);
        }
        Rect outer =
                Shadow.of(server.property(id, Atom.GTK_FRAME_EXTENTS, deadline)).around(bounds);
        if (managed) {
            // Openbox later reads the position again under the window's own gravity, so we ask in that one.
            int[] hints = server.property(id, Atom.WM_NORMAL_HINTS, deadline).numbers();
            int[] frame = server.property(id, Atom.NET_FRAME_EXTENTS, deadline).numbers();
            boolean byContent = frame.length != 4 || (hints.length > 17 && hints[17] == STATIC_GRAVITY);
            Point at = byContent ? outer.origin() : outer.origin().minus(new Point(frame[0], frame[2]));
            int flags = ALL_FIELDS | (byContent ? STATIC_GRAVITY : NORTH_WEST_GRAVITY);
            server.tellManager(id, Atom.NET_MOVERESIZE_WINDOW, flags, at.x(), at.y(), outer.w(), outer.h());
        } else {
            server.connection().send(Core.place(id, outer));
        }
        return settle(id, placed -> placed.bounds().equals(bounds), deadline);
    }

    private Optional<Window> maximize(long id, boolean on, Deadline deadline) {
        int across = server.atom(Atom.NET_WM_STATE_MAXIMIZED_HORZ);
        int down = server.atom(Atom.NET_WM_STATE_MAXIMIZED_VERT);
        server.tellManager((int) id, Atom.NET_WM_STATE, on ? 1 : 0, across, down, FROM_PAGER);
        return settle(id, window -> window.maximized() == on, deadline);
    }

    /** A manager kills a program that does not take requests to close, so such a window is left alone. */
    private Optional<Window> close(Window window, boolean managed, Deadline deadline) {
        int id = (int) window.id();
        int delete = server.atom(Atom.WM_DELETE_WINDOW);
        if (!server.property(id, Atom.WM_PROTOCOLS, deadline).contains(delete)) {
            throw new Failure(
                    Code.WINDOW_REFUSED,
                    "window " + window.id() + " takes no request to close, so none was sent",
                    "quit it from inside the program");
        }
        int count = list(deadline).size();
        int now = server.now(deadline);
        if (managed) {
            server.tellManager(id, Atom.NET_CLOSE_WINDOW, now, FROM_PAGER);
        } else {
            server.connection().send(Core.sendEvent(id, 0, server.message(id, Atom.WM_PROTOCOLS, delete, now)));
        }
        return await(id, _ -> list(deadline).size() > count, CLOSE_PATIENCE, deadline);
    }

    /** The manager may fly it out, and puts it back in its place only after hiding it. */
    private Optional<Window> awaitHidden(Window window, Deadline deadline) {
        int frame = server.frameOf((int) window.id(), deadline);
        Predicate<Window> unmapped = _ -> {
            var asked = server.connection().ask(Core.getWindowAttributes(frame));
            return Connection.await(asked, deadline).u8(26) != VIEWABLE;
        };
        await(window.id(), unmapped, ANIMATION, deadline);
        return settle(window.id(), _ -> true, deadline);
    }

    /** Once the manager has answered a later message, what it has not granted it has refused. */
    private Optional<Window> settle(long id, Predicate<Window> granted, Deadline deadline) {
        return await(id, granted, barrier.manager(deadline) ? AFTER_ANSWER : ANIMATION, deadline);
    }

    /** The window once it meets the condition or patience ends; nothing once it has gone. */
    private Optional<Window> await(long id, Predicate<Window> condition, Duration patience, Deadline deadline) {
        Deadline limit = deadline.within(patience);
        while (true) {
            CompletableFuture<?> next = changed.next();
            Optional<Window> window = census.find(Integer.toUnsignedLong((int) id), deadline);
            if (window.isEmpty() || condition.test(window.get()) || limit.expired()) {
                return window;
            }
            var _ = limit.within(LOOK_AGAIN).completes(next);
        }
    }

    private boolean isChange(Packet event) {
        return switch (event.code()) {
            case Core.MAP_NOTIFY, Core.UNMAP_NOTIFY, Core.CONFIGURE_NOTIFY -> true;
            case Core.PROPERTY_NOTIFY ->
                Stream.of(
                                Atom.NET_CLIENT_LIST,
                                Atom.NET_CLIENT_LIST_STACKING,
                                Atom.NET_ACTIVE_WINDOW,
                                Atom.NET_WM_STATE,
                                Atom.NET_WM_NAME)
                        .anyMatch(name -> server.atom(name) == event.i32(8));
            default -> false;
        };
    }

    private static Failure gone(long id) {
        return new Failure(Code.NO_SUCH_WINDOW, "there is no window " + id, "list them with computer_windows");
    }
}
