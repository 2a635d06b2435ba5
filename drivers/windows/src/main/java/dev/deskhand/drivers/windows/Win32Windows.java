package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.USER;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.ffi.NativeThreads;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Finds and arranges windows. Every request is posted, and its effect read back. */
record Win32Windows(NativeThreads workers) implements Windows {
    private static final String ASKING = "asking Windows about its windows";
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration FIRST_TRY = Duration.ofMillis(150);
    private static final Duration RESIZING = Duration.ofMillis(700);
    private static final int SW_MAXIMIZE = 3;
    private static final int SW_MINIMIZE = 6;
    private static final int SW_RESTORE = 9;
    private static final int WM_CLOSE = 0x10;
    private static final int GWL_STYLE = -16;
    private static final int GWL_EXSTYLE = -20;
    private static final int WS_EX_TOPMOST = 8;
    private static final int GW_OWNER = 4;
    private static final int WS_THICKFRAME = 0x40000;
    private static final int SWP_NOSIZE = 1;
    private static final int SWP_NOMOVE = 2;
    private static final int SWP_NOZORDER = 4;
    private static final int SWP_NOACTIVATE = 0x10;
    private static final int SWP_ASYNCWINDOWPOS = 0x4000;

    @Override
    public List<Window> list(Deadline deadline) {
        return workers.call(deadline, ASKING, Win32WindowReader::all);
    }

    @Override
    public Window get(long id, Deadline deadline) {
        return find(id, deadline).orElseThrow(() -> DriverFailures.noSuchWindow(id));
    }

    @Override
    public void focus(long id, Deadline deadline) {
        Window before = get(id, deadline);
        if (before.focused() && isUppermost(id, deadline)) {
            return;
        }
        workers.run(deadline, ASKING, InputRestrictions::requireOwnDesktop);
        if (before.minimized()) {
            show(id, SW_RESTORE, window -> !window.minimized(), deadline);
        }
        if (!activate(id, FIRST_TRY, deadline)) {
            // Windows lets the process that sent the last input choose the foreground. This event moves nothing.
            workers.run(
                    deadline,
                    ASKING,
                    () -> new SendInputBatch().mouse(0, 0, 0, 0).send());
            if (!activate(id, PATIENCE, deadline)) {
                throw DriverFailures.focusRefused(id);
            }
        }
        Polling.until(RESIZING, deadline, () -> isUppermost(id, deadline));
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        get(id, deadline);
        workers.run(deadline, ASKING, () -> InputRestrictions.requireReachable(id));
        switch (change) {
            case Change.Place(Rect bounds) -> {
                restore(id, deadline);
                place(get(id, deadline), bounds, deadline);
            }
            case Change.State.MINIMIZE -> show(id, SW_MINIMIZE, Window::minimized, deadline);
            case Change.State.MAXIMIZE ->
                show(id, SW_MAXIMIZE, window -> window.maximized() && !window.minimized(), deadline);
            case Change.State.RESTORE -> restore(id, deadline);
            case Change.State.CLOSE -> {
                workers.run(deadline, ASKING, () -> USER.call("PostMessageW", id, WM_CLOSE, 0, 0));
                await(id, PATIENCE, _ -> false, deadline);
            }
        }
        return find(id, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return workers.call(
                deadline,
                ASKING,
                () -> Win32WindowReader.of(Win32.windowAt(point)).map(Window::id));
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return Polling.nextChange(this::list, deadline);
    }

    /** Apart from the windows that always stay above it, which are those on top and those that it owns. */
    private boolean isUppermost(long id, Deadline deadline) {
        return workers.call(
                deadline,
                ASKING,
                () -> Win32.windows().stream()
                        .takeWhile(handle -> handle != id)
                        .noneMatch(handle -> (USER.integer("GetWindowLongW", handle, GWL_EXSTYLE) & WS_EX_TOPMOST) == 0
                                && USER.call("GetWindow", handle, GW_OWNER) != id
                                && Win32WindowReader.of(handle)
                                        .filter(Window::visible)
                                        .isPresent()));
    }

    private boolean activate(long id, Duration patience, Deadline deadline) {
        workers.run(deadline, ASKING, () -> {
            USER.call("SetForegroundWindow", id);
            USER.call("SetWindowPos", id, 0, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_ASYNCWINDOWPOS);
        });
        return Polling.until(patience, deadline, () -> get(id, deadline).focused());
    }

    /** A window that was maximised before it was minimised comes back maximised at first. */
    private void restore(long id, Deadline deadline) {
        if (get(id, deadline).minimized()) {
            show(id, SW_RESTORE, window -> !window.minimized(), deadline);
        }
        if (get(id, deadline).maximized()) {
            show(id, SW_RESTORE, window -> !window.maximized(), deadline);
        }
    }

    private void place(Window window, Rect wanted, Deadline deadline) {
        Rect content = window.bounds();
        Rect expected = workers.call(deadline, ASKING, () -> {
            // Windows would resize even a window that its user cannot.
            boolean resizable = (USER.integer("GetWindowLongW", window.id(), GWL_STYLE) & WS_THICKFRAME) != 0;
            Rect target = resizable ? wanted : Rect.at(wanted.origin(), content.size());
            Rect frame = Win32WindowReader.frame(window.id());
            Point corner = target.origin().plus(frame.origin().minus(content.origin()));
            USER.call(
                    "SetWindowPos",
                    window.id(),
                    0,
                    corner.x(),
                    corner.y(),
                    target.w() + frame.w() - content.w(),
                    target.h() + frame.h() - content.h(),
                    SWP_NOZORDER | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS);
            return target;
        });
        await(window.id(), RESIZING, now -> now.bounds().equals(expected), deadline);
    }

    private void show(long id, int how, Predicate<Window> done, Deadline deadline) {
        Optional<Window> before = find(id, deadline);
        if (before.filter(done).isEmpty()) {
            workers.run(deadline, ASKING, () -> USER.call("ShowWindowAsync", id, how));
            await(id, PATIENCE, done, deadline);
            // The state changes before the size does, though minimising may leave the size as it is.
            boolean minimising =
                    how == SW_MINIMIZE || before.filter(Window::minimized).isPresent();
            await(
                    id,
                    minimising ? FIRST_TRY : RESIZING,
                    now -> !Optional.of(now.bounds()).equals(before.map(Window::bounds)),
                    deadline);
        }
    }

    private void await(long id, Duration patience, Predicate<Window> done, Deadline deadline) {
        Polling.until(
                patience,
                deadline,
                () -> find(id, deadline).filter(done.negate()).isEmpty());
    }

    private Optional<Window> find(long id, Deadline deadline) {
        return workers.call(deadline, ASKING, () -> Win32WindowReader.of(id));
    }
}
