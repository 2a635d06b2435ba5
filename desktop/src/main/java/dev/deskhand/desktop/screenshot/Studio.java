package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.ui.geometry.Rect;

/** A screen that is far away. It scales and encodes at its own end, so that only the finished picture travels. */
public interface Studio extends Screen {
    Camera.Print print(Rect area, Camera.Film film, Deadline deadline);
}
