package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** Sees a desktop. It never waits behind input. */
public interface Screen {
    /** The monitors as they are now, at least one. */
    List<Display> displays(Deadline deadline);

    /** What is visible in an area. Parts that lie outside the desktop are black. */
    ScreenCapture capture(Rect area, Deadline deadline);

    /** Notice of drawing, where the platform gives it. */
    Optional<ScreenDamage> damage();
}
