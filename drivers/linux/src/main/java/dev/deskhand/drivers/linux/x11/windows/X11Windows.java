package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.ProgramWait;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One server's windows. */
public final class X11Windows implements LocalWindows {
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
    private static final List<X11Atom> WATCHED = List.of(
            X11Atom.NET_CLIENT_LIST,
            X11Atom.NET_CLIENT_LIST_STACKING,
            X11Atom.NET_ACTIVE_WINDOW,
            X11Atom.NET_WM_STATE,
            X11Atom.NET_WM_NAME);

    private final X11Server server;
    private final X11ClientSync clientSync;
    private final X11ProgramProbe probe;
    private final X11Grabs grabs;
    private final ChangeSignal changed = new ChangeSignal();

    public X11Windows(X11Server server) {
        this.server = server;
        clientSync = new X11ClientSync(server);
        probe = new X11ProgramProbe(server);
        grabs = new X11Grabs(server);
        var _ = server.connection().listen(event -> {
            if (isChange(event)) {
                changed.raise();
            }
        });
        var _ = server.connection().lost().thenRun(changed::raise);
    }

    @Override
    public WindowList list(Deadline deadline) {
        return WindowList.complete(X11WindowQuery.read(server, _ -> true, deadline));
    }

    @Override
    public Optional<Window> find(long id, Deadline deadline) {
        return probe.find(id, deadline);
    }

    @Override
    public void focus(long id, Deadline deadline) {
        List<Window> all = list(deadline).windows();
        Window before = all.stream()
                .filter(window -> window.id() == id)
                .findFirst()
                .orElseThrow(() -> DriverFailures.noSuchWindow(id));
        if (before.focused() && all.stream().filter(Window::visible).limit(1).anyMatch(before::equals)) {
            return;
        }
        grabs.beforeFocusing((int) id, deadline);
        activate(before, deadline);
        Window after = watchUntil(id, window -> window.focused() && window.visible(), FOCUS_PATIENCE, deadline)
                .orElseThrow(() -> DriverFailures.noSuchWindow(id));
        if (!after.focused() || !after.visible()) {
            String holder = list(deadline).windows().stream()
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
            server.tellManager((int) id, X11Atom.WM_CHANGE_STATE, ICONIC);
            return settle(id, Window::minimized, deadline)
                    .flatMap(after -> after.minimized() ? awaitHidden(after, deadline) : Optional.of(after));
        }
        if (!before.visible()) {
            activate(before, deadline);
        }
        // Restoring undoes one step: a minimised window comes back as it was, maximised or not.
        return change == Change.State.RESTORE && before.minimized()
                ? find(id, deadline)
                : maximize(id, change == Change.State.MAXIMIZE, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return find(Integer.toUnsignedLong(server.topLevelAt(point, deadline)), deadline)
                .map(Window::id);
    }

    /** A program on another machine can only be cut off from the server, which ends nearly any. */
    @Override
    public boolean kill(long id, Deadline deadline) {
        if (get(id, deadline).pid() != 0) {
            return LocalWindows.super.kill(id, deadline);
        }
        server.connection().send(X11Protocol.killClient((int) id));
        return awaitGone(id, deadline);
    }

    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        ProgramStatus status = new ProgramWait(probe, id, work, patience, deadline).run();
        Window window = status.window();
        return window == null || id == null
                ? status
                : new ProgramStatus(status.state(), window, probe.splash(window, deadline));
    }

    @Override
    public Optional<InputGrab> grab(Deadline deadline) {
        return grabs.current(deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        for (int window : server.property(server.root(), X11Atom.NET_CLIENT_LIST, deadline)
                .numbers()) {
            server.watch(window);
        }
        CompletableFuture<?> next = changed.next();
        server.connection().sync(List.of(), deadline);
        return next;
    }

    private void activate(Window window, Deadline deadline) {
        int id = (int) window.id();
        if (server.manager(deadline) == 0) {
            server.connection().send(X11Protocol.raise(id), X11Protocol.setInputFocus(id));
            return;
        }
        int workspace = server.property(id, X11Atom.NET_WM_DESKTOP, deadline).first(-1);
        int now = server.now(deadline);
        if (!window.visible() && workspace != -1) {
            server.tellManager(server.root(), X11Atom.NET_CURRENT_DESKTOP, workspace, now);
        }
        server.tellManager(id, X11Atom.NET_ACTIVE_WINDOW, FROM_PAGER, now);
        clientSync.manager(deadline);
        if (window.minimized()) {
            // The manager may fly it in, and its bounds are wrong until it lands where it was.
            watchUntil(id, back -> back.visible() && back.bounds().equals(window.bounds()), ANIMATION, deadline);
        }
    }

    private Optional<Window> place(Window window, Rect bounds, boolean managed, Deadline deadline) {
        int id = (int) window.id();
        if (window.maximized()) {
            maximize(id, false, deadline);
        }
        Rect outer = GtkShadowMargins.of(server.property(id, X11Atom.GTK_FRAME_EXTENTS, deadline))
                .around(bounds);
        if (managed) {
            // Openbox later reads the position again under the window's own gravity, so we ask in that one.
            int[] hints = server.property(id, X11Atom.WM_NORMAL_HINTS, deadline).numbers();
            int[] frame =
                    server.property(id, X11Atom.NET_FRAME_EXTENTS, deadline).numbers();
            boolean byContent = frame.length != 4 || (hints.length > 17 && hints[17] == STATIC_GRAVITY);
            Point at = byContent ? outer.origin() : outer.origin().minus(new Point(frame[0], frame[2]));
            int flags = ALL_FIELDS | (byContent ? STATIC_GRAVITY : NORTH_WEST_GRAVITY);
            server.tellManager(id, X11Atom.NET_MOVERESIZE_WINDOW, flags, at.x(), at.y(), outer.w(), outer.h());
        } else {
            server.connection().send(X11Protocol.place(id, outer));
        }
        return settle(id, placed -> placed.bounds().equals(bounds), deadline);
    }

    private Optional<Window> maximize(long id, boolean on, Deadline deadline) {
        int across = server.atom(X11Atom.NET_WM_STATE_MAXIMIZED_HORZ);
        int down = server.atom(X11Atom.NET_WM_STATE_MAXIMIZED_VERT);
        server.tellManager((int) id, X11Atom.NET_WM_STATE, on ? 1 : 0, across, down, FROM_PAGER);
        return settle(id, window -> window.maximized() == on, deadline);
    }

    /** A manager kills a program that does not take requests to close, so such a window is left alone. */
    private Optional<Window> close(Window window, boolean managed, Deadline deadline) {
        int id = (int) window.id();
        int delete = server.atom(X11Atom.WM_DELETE_WINDOW);
        if (!server.property(id, X11Atom.WM_PROTOCOLS, deadline).contains(delete)) {
            throw new Failure(
                    Code.WINDOW_REFUSED,
                    "window " + window.id() + " takes no request to close, so none was sent",
                    "quit it from inside the program");
        }
        int count = list(deadline).windows().size();
        int now = server.now(deadline);
        if (managed) {
            server.tellManager(id, X11Atom.NET_CLOSE_WINDOW, now, FROM_PAGER);
        } else {
            server.connection()
                    .send(X11Protocol.sendEvent(id, 0, server.message(id, X11Atom.WM_PROTOCOLS, delete, now)));
        }
        return watchUntil(id, _ -> list(deadline).windows().size() > count, CLOSE_PATIENCE, deadline);
    }

    /** The manager may fly it out, and puts it back in its place only after hiding it. */
    private Optional<Window> awaitHidden(Window window, Deadline deadline) {
        int frame = server.frameOf((int) window.id(), deadline);
        X11Request attributes = X11Protocol.getWindowAttributes(frame);
        Predicate<Window> unmapped =
                _ -> server.connection().answerOrError(attributes, deadline).u8(26) != VIEWABLE;
        watchUntil(window.id(), unmapped, ANIMATION, deadline);
        return settle(window.id(), _ -> true, deadline);
    }

    /** Once the manager has answered a later message, what it has not granted it has refused. */
    private Optional<Window> settle(long id, Predicate<Window> granted, Deadline deadline) {
        return watchUntil(id, granted, clientSync.manager(deadline) ? AFTER_ANSWER : ANIMATION, deadline);
    }

    /** The window once it meets the condition or patience ends; nothing once it has gone. */
    private Optional<Window> watchUntil(long id, Predicate<Window> condition, Duration patience, Deadline deadline) {
        Deadline limit = deadline.within(patience);
        while (true) {
            CompletableFuture<?> next = changed.next();
            Optional<Window> window = find(Integer.toUnsignedLong((int) id), deadline);
            if (window.isEmpty() || condition.test(window.get()) || limit.expired()) {
                return window;
            }
            var _ = limit.within(LOOK_AGAIN).completes(next);
        }
    }

    private boolean isChange(X11Packet event) {
        return switch (event.code()) {
            case X11Protocol.MAP_NOTIFY, X11Protocol.UNMAP_NOTIFY, X11Protocol.CONFIGURE_NOTIFY -> true;
            case X11Protocol.PROPERTY_NOTIFY -> WATCHED.stream().anyMatch(name -> server.atom(name) == event.i32(8));
            default -> false;
        };
    }
}
