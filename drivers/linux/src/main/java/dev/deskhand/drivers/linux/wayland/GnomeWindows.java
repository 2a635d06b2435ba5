package dev.deskhand.drivers.linux.wayland;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.linux.atspi.AtspiWindowLister;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** GNOME's windows: listed by their programs, and worked with the desktop's own shortcuts until those confirm it. */
record GnomeWindows(AtspiWindowLister lister, Input input) implements LocalWindows {
    /** Takes the window that was used longest ago, so that repeating it visits all; forwards it would swap two. */
    private static final Gesture NEXT = new Gesture.Press(KeyChord.parse(List.of("shift", "alt", "escape")));

    private static final Gesture CLOSE = new Gesture.Press(KeyChord.parse(List.of("alt", "f4")));
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** How long the focus stays with no listed window before it is taken to be with another. */
    private static final Duration UNSEEN = Duration.ofSeconds(1);

    private static final int MOST_UNLISTED = 8;

    @Override
    public WindowList list(Deadline deadline) {
        try {
            return new WindowList(
                    lister.list(deadline),
                    Optional.of("GNOME shows only the windows of programs that expose elements, and not their order"));
        } catch (Failure failure) {
            if (failure.code() != Code.NO_TREE) {
                throw failure;
            }
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "GNOME's windows can be listed only through accessibility, and " + failure.reason(),
                    failure.nextStep(),
                    failure);
        }
    }

    @Override
    public void focus(long id, Deadline deadline) {
        var _ = get(id, deadline);
        var visited = new HashSet<Long>();
        int unlisted = 0;
        for (Optional<Long> now = focused(deadline); !now.equals(Optional.of(id)); now = next(now, deadline)) {
            if (now.isPresent() ? !visited.add(now.get()) : ++unlisted > MOST_UNLISTED) {
                throw new Failure(
                        Code.FOCUS_REFUSED,
                        "going through this workspace's windows with shift+alt+escape did not reach window " + id,
                        "click it in a screenshot; it may be on another workspace, or behind a dialog");
            }
        }
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        if (change != Change.State.CLOSE) {
            var _ = get(id, deadline);
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "GNOME tells neither a window's place nor its state, so a window can only be focused or closed",
                    "use its title bar with the pointer, and check with computer_screenshot");
        }
        focus(id, deadline);
        input.send(CLOSE, deadline);
        await(id, PATIENCE, _ -> false, deadline);
        return find(id, deadline);
    }

    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return Optional.empty();
    }

    /** Moves the focus on, and tells who has it then. One program hears of its loss before the next of its gain. */
    private Optional<Long> next(Optional<Long> before, Deadline deadline) {
        input.send(NEXT, deadline);
        if (before.isPresent()) {
            Polling.until(PATIENCE, deadline, () -> !focused(deadline).equals(before));
        }
        Polling.until(UNSEEN, deadline, () -> focused(deadline).isPresent());
        return focused(deadline);
    }

    /** Nothing unless exactly one claims it. */
    private Optional<Long> focused(Deadline deadline) {
        List<Window> claims =
                list(deadline).windows().stream().filter(Window::focused).toList();
        return claims.size() == 1 ? Optional.of(claims.getFirst().id()) : Optional.empty();
    }
}
