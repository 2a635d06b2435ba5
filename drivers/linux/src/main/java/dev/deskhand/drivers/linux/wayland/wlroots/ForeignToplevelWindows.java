package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Windows through {@code wlr-foreign-toplevel}, which tells their titles and states but neither places nor processes. */
public final class ForeignToplevelWindows implements LocalWindows {
    public static final String MANAGER = "zwlr_foreign_toplevel_manager_v1";

    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final int MAXIMIZED = 0;
    private static final int MINIMIZED = 1;
    private static final int ACTIVATED = 2;

    private static final int SET_MAXIMIZED = 0;
    private static final int UNSET_MAXIMIZED = 1;
    private static final int SET_MINIMIZED = 2;
    private static final int UNSET_MINIMIZED = 3;
    private static final int ACTIVATE = 4;
    private static final int CLOSE = 5;
    private static final int DESTROY = 7;

    private final WaylandConnection compositor;
    private final WaylandProxy seat;
    private final Map<Long, Handle> handles = new LinkedHashMap<>();
    private final ChangeSignal changed = new ChangeSignal();
    private long lastId;

    public ForeignToplevelWindows(WaylandConnection compositor) {
        this.compositor = compositor;
        seat = compositor.bind("wl_seat", 1);
        compositor.bind(MANAGER, 1, this::onManager);
    }

    @Override
    public WindowList list(Deadline deadline) {
        compositor.sync(deadline);
        synchronized (this) {
            return WindowList.complete(handles.values().stream()
                    .map(Handle::window)
                    .sorted(Comparator.comparing(window -> !window.focused()))
                    .toList());
        }
    }

    @Override
    public void focus(long id, Deadline deadline) {
        if (get(id, deadline).minimized()) {
            send(id, UNSET_MINIMIZED);
        }
        send(id, ACTIVATE, seat);
        if (!Polling.until(PATIENCE, deadline, () -> get(id, deadline).focused())) {
            throw DriverFailures.focusRefused(id);
        }
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        Window before = get(id, deadline);
        if (!(change instanceof Change.State state)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this compositor lets no program move or resize a window",
                    "drag it with computer_drag");
        }
        switch (state) {
            case MINIMIZE -> request(id, SET_MINIMIZED, Window::minimized, deadline);
            case MAXIMIZE -> request(id, SET_MAXIMIZED, now -> now.maximized() && !now.minimized(), deadline);
            case RESTORE -> {
                int undo = before.minimized() ? UNSET_MINIMIZED : UNSET_MAXIMIZED;
                request(id, undo, now -> !now.minimized() && !now.maximized(), deadline);
            }
            case CLOSE -> request(id, CLOSE, _ -> false, deadline);
        }
        return find(id, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        compositor.sync(deadline);
        return changed.next();
    }

    private void request(long id, int opcode, Predicate<Window> done, Deadline deadline) {
        send(id, opcode);
        await(id, PATIENCE, done, deadline);
    }

    private synchronized void send(long id, int opcode, Object... arguments) {
        Optional.ofNullable(handles.get(id))
                .orElseThrow(() -> DriverFailures.noSuchWindow(id))
                .proxy
                .send(opcode, arguments);
    }

    private synchronized void onManager(WaylandEvent event) {
        if (event.opcode() == 0) {
            var handle = new Handle(++lastId, event.number());
            handles.put(handle.id, handle);
        }
    }

    private final class Handle {
        final long id;
        final WaylandProxy proxy;
        private String title = "";
        private String app = "";
        private List<Integer> states = List.of();

        Handle(long id, int object) {
            this.id = id;
            proxy = compositor.adopt(object, this::onEvent);
        }

        Window window() {
            boolean focused = states.contains(ACTIVATED);
            return Window.unplaced(id, title, app, 0, focused, states.contains(MINIMIZED), states.contains(MAXIMIZED));
        }

        private void onEvent(WaylandEvent event) {
            synchronized (ForeignToplevelWindows.this) {
                switch (event.opcode()) {
                    case 0 -> title = event.text();
                    case 1 -> app = event.text();
                    case 4 -> states = event.numbers();
                    case 6 -> {
                        handles.remove(id);
                        proxy.destroy(DESTROY);
                    }
                    default -> {}
                }
            }
            changed.raise();
        }
    }
}
