package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.ProgramWait;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds and arranges windows. Every request is posted, and its effect read back. */
record Win32Windows(NativeThreads threads) implements LocalWindows {
    private static final String ASKING = "asking Windows about its windows";
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration FIRST_TRY = Duration.ofMillis(150);
    private static final Duration RESIZING = Duration.ofMillis(700);

    @Override
    public WindowList list(Deadline deadline) {
        return WindowList.complete(ask(deadline, Win32WindowReader::all));
    }

    @Override
    public void focus(long id, Deadline deadline) {
        Window before = get(id, deadline);
        if (before.focused() && isUppermost(id, deadline)) {
            return;
        }
        threads.run(deadline, ASKING, InputRestrictions::requireOwnDesktop);
        if (before.minimized()) {
            show(id, User32.SW_RESTORE, window -> !window.minimized(), deadline);
        }
        if (!activate(id, FIRST_TRY, deadline)) {
            // Windows lets the process that sent the last input choose the foreground. This event moves nothing.
            ask(deadline, () -> new SendInputBatch().mouse(0, 0, 0, 0).send());
            if (!activate(id, PATIENCE, deadline)) {
                throw DriverFailures.focusRefused(id);
            }
        }
        Polling.until(RESIZING, deadline, () -> isUppermost(id, deadline));
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        get(id, deadline);
        threads.run(deadline, ASKING, () -> InputRestrictions.requireReachable(new Hwnd(id)));
        switch (change) {
            case Change.Place(Rect bounds) -> {
                restore(id, deadline);
                place(get(id, deadline), bounds, deadline);
            }
            case Change.State.MINIMIZE -> show(id, User32.SW_MINIMIZE, Window::minimized, deadline);
            case Change.State.MAXIMIZE ->
                show(id, User32.SW_MAXIMIZE, window -> window.maximized() && !window.minimized(), deadline);
            case Change.State.RESTORE -> restore(id, deadline);
            case Change.State.CLOSE -> {
                threads.run(deadline, ASKING, () -> USER32.PostMessageW(new Hwnd(id), User32.WM_CLOSE, 0, 0));
                await(id, PATIENCE, _ -> false, deadline);
            }
        }
        return find(id, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return ask(
                deadline,
                () -> Win32WindowReader.of(Win32Queries.windowAt(point)).map(Window::id));
    }

    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        return new ProgramWait(new Win32ProgramProbe(this), id, work, patience, deadline).run();
    }

    private boolean isUppermost(long id, Deadline deadline) {
        return ask(deadline, () -> Win32WindowReader.isUppermost(new Hwnd(id)));
    }

    private boolean activate(long id, Duration patience, Deadline deadline) {
        threads.run(deadline, ASKING, () -> {
            USER32.SetForegroundWindow(new Hwnd(id));
            int flags = User32.SWP_NOMOVE | User32.SWP_NOSIZE | User32.SWP_ASYNCWINDOWPOS;
            USER32.SetWindowPos(new Hwnd(id), User32.HWND_TOP, 0, 0, 0, 0, flags);
        });
        return Polling.until(patience, deadline, () -> get(id, deadline).focused());
    }

    /** A window that was maximised before it was minimised comes back maximised at first. */
    private void restore(long id, Deadline deadline) {
        if (get(id, deadline).minimized()) {
            show(id, User32.SW_RESTORE, window -> !window.minimized(), deadline);
        }
        if (get(id, deadline).maximized()) {
            show(id, User32.SW_RESTORE, window -> !window.maximized(), deadline);
        }
    }

    private void place(Window window, Rect wanted, Deadline deadline) {
        Rect content = window.bounds();
        var handle = new Hwnd(window.id());
        Rect expected = ask(deadline, () -> {
            // Windows would resize even a window that its user cannot.
            boolean resizable = Win32WindowReader.hasStyle(handle, User32.GWL_STYLE, User32.WS_THICKFRAME);
            Rect target = resizable ? wanted : Rect.at(wanted.origin(), content.size());
            Rect frame = Win32WindowReader.frame(handle);
            Point corner = target.origin().plus(frame.origin().minus(content.origin()));
            int width = target.w() + frame.w() - content.w();
            int height = target.h() + frame.h() - content.h();
            int flags = User32.SWP_NOZORDER | User32.SWP_NOACTIVATE | User32.SWP_ASYNCWINDOWPOS;
            USER32.SetWindowPos(handle, User32.HWND_TOP, corner.x(), corner.y(), width, height, flags);
            return target;
        });
        await(window.id(), RESIZING, now -> now.bounds().equals(expected), deadline);
    }

    private void show(long id, int how, Predicate<Window> done, Deadline deadline) {
        find(id, deadline).filter(done.negate()).ifPresent(before -> {
            threads.run(deadline, ASKING, () -> USER32.ShowWindowAsync(new Hwnd(id), how));
            await(id, PATIENCE, done, deadline);
            // The state changes before the size does, though minimising may leave the size as it is.
            Duration patience = how == User32.SW_MINIMIZE || before.minimized() ? FIRST_TRY : RESIZING;
            await(id, patience, now -> !now.bounds().equals(before.bounds()), deadline);
        });
    }

    @Override
    public Optional<Window> find(long id, Deadline deadline) {
        return ask(deadline, () -> Win32WindowReader.of(new Hwnd(id)));
    }

    private <T> T ask(Deadline deadline, Supplier<T> question) {
        return threads.call(deadline, ASKING, question);
    }
}
