package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The geometry that gives a screenshot's pixels their meaning.
 *
 * @param window the bounds of the captured window, if it was one
 */
public record ScreenLayout(List<Display> displays, @Nullable Rect window) {
    public static ScreenLayout of(Desktop desktop, @Nullable Long window, Deadline deadline) {
        return new ScreenLayout(
                desktop.screen().displays(deadline),
                window == null ? null : desktop.windows().get(window, deadline).bounds());
    }

    public void requireOnMonitor(Point point) {
        if (displays.stream().noneMatch(display -> display.bounds().contains(point))) {
            String areas = displays.stream()
                    .map(display -> display.bounds().toString())
                    .collect(Collectors.joining(" or "));
            throw Failure.invalid("screen point " + point + " is on no monitor", "use a point within " + areas);
        }
    }
}
