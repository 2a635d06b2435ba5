package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sway's windows. Its scratchpad stands for minimising, its full screen for maximising, and a placed window floats. */
public final class SwayWindows implements LocalWindows, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** Sway reports what it has asked of a program at once, and waits this long for the program to comply. */
    private static final Duration TRANSACTION = Duration.ofMillis(220);

    private final SwayIpc sway;
    private final ChangeSignal changed = new ChangeSignal();
    private final Set<Long> tiledBefore = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Cancellation.@Nullable Registration> watch = new AtomicReference<>();

    private SwayWindows(Path socket) {
        sway = new SwayIpc(socket);
    }

    /** The windows of this compositor if it is sway, whose socket is named after its process. Hosts strip SWAYSOCK. */
    public static Optional<SwayWindows> of(WaylandConnection compositor, Path runtimeFolder, Environment environment) {
        String ending = "." + compositor.pid() + ".sock";
        try (Stream<Path> files = Files.list(runtimeFolder)) {
            return files.filter(file ->
                            file.toString().endsWith(ending) && file.toString().contains("/sway-ipc."))
                    .findFirst()
                    .or(() -> environment.get("SWAYSOCK").map(Path::of).filter(Files::exists))
                    .map(SwayWindows::new);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    @Override
    public WindowList list(Deadline deadline) {
        return WindowList.complete(
                views(deadline).stream().map(SwayTree.View::window).toList());
    }

    @Override
    public void focus(long id, Deadline deadline) {
        Window before = get(id, deadline);
        if (isInFront(before)) {
            return;
        }
        command(id, before.minimized() && tiledBefore.remove(id) ? "focus, floating disable" : "focus", deadline);
        if (!Polling.until(PATIENCE, deadline, () -> isInFront(get(id, deadline)))) {
            throw DriverFailures.focusRefused(id);
        }
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        SwayTree.View before = view(id, deadline);
        switch (change) {
            case Change.Place(Rect bounds) -> {
                restore(before.window(), deadline);
                place(id, bounds, deadline);
            }
            case Change.State.MINIMIZE -> {
                if (!before.floating()) {
                    tiledBefore.add(id);
                }
                command(id, "move scratchpad", deadline);
            }
            case Change.State.MAXIMIZE -> {
                focus(id, deadline);
                resize(id, "fullscreen enable", deadline);
            }
            case Change.State.RESTORE -> restore(before.window(), deadline);
            case Change.State.CLOSE -> {
                command(id, "kill", deadline);
                await(id, PATIENCE, _ -> false, deadline);
            }
        }
        return find(id, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return views(deadline).stream()
                .filter(view -> view.window().visible() && view.frame().contains(point))
                .map(view -> view.window().id())
                .findFirst();
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        if (watch.get() == null) {
            var fresh = sway.watch(changed::raise, deadline);
            if (!watch.compareAndSet(null, fresh)) {
                fresh.close();
            }
        }
        return changed.next();
    }

    @Override
    public void close() {
        Optional.ofNullable(watch.get()).ifPresent(Cancellation.Registration::close);
    }

    private static boolean isInFront(Window window) {
        return window.focused() && window.visible();
    }

    private void restore(Window window, Deadline deadline) {
        if (window.minimized()) {
            focus(window.id(), deadline);
        } else if (window.maximized()) {
            resize(window.id(), "fullscreen disable", deadline);
        }
    }

    private void place(long id, Rect wanted, Deadline deadline) {
        if (!view(id, deadline).floating()) {
            resize(id, "floating enable", deadline);
        }
        SwayTree.View view = view(id, deadline);
        Rect content = view.window().bounds();
        if (!content.size().equals(wanted.size())) {
            int width = wanted.w() + view.frame().w() - content.w();
            int height = wanted.h() + view.frame().h() - content.h();
            resize(id, "resize set width " + width + " px height " + height + " px", deadline);
            view = view(id, deadline);
        }
        Point corner = wanted.origin()
                .plus(view.frame().origin().minus(view.window().bounds().origin()));
        command(id, "move absolute position " + corner.x() + " " + corner.y(), deadline);
    }

    private void resize(long id, String command, Deadline deadline) {
        command(id, command, deadline);
        deadline.sleep(TRANSACTION, "resizing the window");
    }

    /** What came of it is read from the tree afterwards. */
    private void command(long id, String command, Deadline deadline) {
        sway.ask(SwayIpc.COMMAND, "[con_id=" + id + "] " + command, deadline);
    }

    private List<SwayTree.View> views(Deadline deadline) {
        return SwayTree.views(sway.ask(SwayIpc.TREE, "", deadline));
    }

    private SwayTree.View view(long id, Deadline deadline) {
        return views(deadline).stream()
                .filter(view -> view.window().id() == id)
                .findFirst()
                .orElseThrow(() -> DriverFailures.noSuchWindow(id));
    }
}
