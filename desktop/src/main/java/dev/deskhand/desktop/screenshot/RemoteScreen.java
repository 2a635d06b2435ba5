package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** A screen that is far away. It scales and encodes at its own end, so that only the finished picture travels. */
public interface RemoteScreen extends Screen {
    ScreenCapturer.EncodedImage encode(Rect area, ScreenCapturer.EncodeOptions options, Deadline deadline);

    /** The monitors as last asked for, where that saves asking again; else none. */
    default List<Display> remembered() {
        return List.of();
    }

    /** Nothing if the monitors were not those seen by the time that it was taken. */
    default Optional<ScreenCapturer.EncodedImage> encode(
            Rect area, ScreenCapturer.EncodeOptions options, List<Display> seen, Deadline deadline) {
        return Optional.of(encode(area, options, deadline))
                .filter(_ -> displays(deadline).equals(seen));
    }
}
