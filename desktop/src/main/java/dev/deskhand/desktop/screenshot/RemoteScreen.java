package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** A screen that is far away. It scales and encodes at its own end, so that only the finished picture travels. */
public interface RemoteScreen extends Screen {
    /** The monitors as last asked for, which saves asking again; at first none. */
    List<Display> remembered();

    /** Nothing if the monitors were not those seen, if any, by the time that it was taken. */
    Optional<ScreenCapturer.EncodedImage> encode(
            Rect area, ScreenCapturer.EncodeOptions options, List<Display> seen, Deadline deadline);
}
