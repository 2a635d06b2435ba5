package dev.deskhand.desktop.memory;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stack of windows. The topmost that is not minimised has the focus. */
public final class InMemoryWindows implements Windows {
    public volatile Optional<String> omission = Optional.empty();

    /** The windows whose programs do not answer. */
    public final Set<Long> frozen = ConcurrentHashMap.newKeySet();

    private record Frame(long id, String app, String title, long pid, Rect bounds, Change.State state) {
        Frame with(Rect otherBounds, Change.State otherState) {
            return new Frame(id, app, title, pid, otherBounds, otherState);
        }
    }

    private final List<Frame> stack = new ArrayList<>();
    private CompletableFuture<Boolean> changed = new CompletableFuture<>();
    private long lastId;

    InMemoryWindows() {}

    synchronized long open(String app, String title, long pid, Rect bounds) {
        stack.addFirst(new Frame(++lastId, app, title, pid, bounds, Change.State.RESTORE));
        announce();
        return lastId;
    }

    @Override
    public synchronized WindowList list(Deadline deadline) {
        var windows = new ArrayList<Window>();
        for (Frame frame : stack) {
            boolean visible = frame.state != Change.State.MINIMIZE;
            boolean maximized = frame.state == Change.State.MAXIMIZE;
            windows.add(new Window(
                    frame.id,
                    frame.title,
                    frame.app,
                    frame.pid,
                    maximized ? Rect.of(InMemoryDesktop.SIZE) : frame.bounds,
                    visible && windows.stream().noneMatch(Window::focused),
                    visible,
                    !visible,
                    maximized));
        }
        return new WindowList(windows, omission);
    }

    @Override
    public synchronized Window get(long id, Deadline deadline) {
        return list(deadline).windows().get(indexOf(id));
    }

    @Override
    public synchronized void focus(long id, Deadline deadline) {
        Frame frame = stack.remove(indexOf(id));
        stack.addFirst(frame.state == Change.State.MINIMIZE ? frame.with(frame.bounds, Change.State.RESTORE) : frame);
        announce();
    }

    @Override
    public synchronized Optional<Window> change(long id, Change change, Deadline deadline) {
        int index = indexOf(id);
        Frame frame = stack.get(index);
        switch (change) {
            case Change.State.CLOSE -> stack.remove(index);
            case Change.State state -> stack.set(index, frame.with(frame.bounds, state));
            case Change.Place(Rect bounds) -> stack.set(index, frame.with(bounds, Change.State.RESTORE));
        }
        announce();
        return change == Change.State.CLOSE ? Optional.empty() : Optional.of(get(id, deadline));
    }

    @Override
    public boolean kill(long id, Deadline deadline) {
        return change(id, Change.State.CLOSE, deadline).isEmpty();
    }

    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        Window window = list(deadline).windows().stream()
                .filter(one -> id == null ? one.focused() : one.id() == id)
                .findFirst()
                .orElse(null);
        boolean silent = window != null && frozen.contains(window.id());
        return new ProgramStatus(
                silent ? ProgramStatus.State.UNRESPONSIVE : ProgramStatus.State.IDLE, window, ProgramStatus.Splash.NO);
    }

    @Override
    public Optional<InputGrab> grab(Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return list(deadline).windows().stream()
                .filter(window -> window.visible() && window.bounds().contains(point))
                .map(Window::id)
                .findFirst();
    }

    @Override
    public synchronized CompletableFuture<?> nextChange(Deadline deadline) {
        return changed;
    }

    private int indexOf(long id) {
        return IntStream.range(0, stack.size())
                .filter(index -> stack.get(index).id == id)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_WINDOW, "there is no window " + id, "list them with computer_windows"));
    }

    private void announce() {
        CompletableFuture<Boolean> fired = changed;
        changed = new CompletableFuture<>();
        fired.complete(true);
    }
}
