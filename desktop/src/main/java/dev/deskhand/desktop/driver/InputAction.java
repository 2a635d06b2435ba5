package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A gesture with its conditions, as one request.
 *
 * @param window must have the focus first
 * @param seen how the desktop was laid out in the screenshot that the points were read from
 */
public record InputAction(
        Gesture gesture, @Nullable Long window, @Nullable ScreenLayout seen) {
    void performOn(Desktop desktop, Deadline deadline) {
        try {
            if (window != null) {
                focus(window, desktop.windows(), deadline);
            }
            check(desktop, deadline);
            checkUncovered(desktop, deadline);
            var _ = Failure.tolerating(
                    InputReceiver.NO_WINDOWS, () -> new InputReceiver(this, desktop.windows(), deadline).check());
        } catch (Failure refusal) {
            throw refusal.withSent(Failure.Sent.NOTHING);
        }
        desktop.input().send(gesture, deadline);
    }

    /** Throws unless the desktop is still laid out as it was seen and every point lies on a monitor. */
    public void check(Desktop desktop, Deadline deadline) {
        if (gesture.points().isEmpty()) {
            return;
        }
        ScreenLayout now = ScreenLayout.of(desktop, seen == null || seen.window() == null ? null : window, deadline);
        if (seen != null && !now.equals(seen)) {
            throw new Failure(
                    Code.STALE_SCREENSHOT,
                    seen.displays().equals(now.displays())
                            ? "the window has moved or changed size since that screenshot"
                            : "the monitors have changed since that screenshot",
                    "take a new screenshot");
        }
        gesture.points().forEach(now::requireOnMonitor);
    }

    /** A window manager that shows its own menu moves no focus. */
    private static void focus(long window, Windows windows, Deadline deadline) {
        try {
            windows.focus(window, deadline);
        } catch (Failure refused) {
            if (refused.code() != Code.FOCUS_REFUSED) {
                throw refused;
            }
            throw windows.grab(deadline).map(grab -> grab.refusal(grab.keys())).orElse(refused);
        }
    }

    /** Throws if the press would land on a window that stays above the target even though that has the focus. */
    private void checkUncovered(Desktop desktop, Deadline deadline) {
        if (window == null || gesture.points().isEmpty()) {
            return;
        }
        Point first = gesture.points().getFirst();
        Optional<Long> cover = desktop.windows().at(first, deadline).filter(top -> !top.equals(window));
        if (cover.isPresent()
                && desktop.windows().get(window, deadline).bounds().contains(first)) {
            throw new Failure(
                    Code.FOCUS_REFUSED,
                    "window " + cover.get() + " stays above window " + window + " at " + first
                            + ", so nothing was sent",
                    "move or close it with computer_window");
        }
    }
}
