package dev.deskhand.desktop.screenshot;

import dev.deskhand.ui.geometry.Rect;
import org.jspecify.annotations.Nullable;

/** What a screenshot shows. */
public sealed interface CaptureTarget {
    /** The session's main monitor. */
    record Main() implements CaptureTarget {}

    record Monitor(int id) implements CaptureTarget {}

    record Region(Rect area) implements CaptureTarget {}

    record OfWindow(long id) implements CaptureTarget {}

    /** The window that input made from this screenshot goes to. */
    default @Nullable Long window() {
        return this instanceof OfWindow(long id) ? id : null;
    }
}
