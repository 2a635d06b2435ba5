package dev.deskhand.desktop.screenshot;

import dev.deskhand.ui.geometry.Rect;
import org.jspecify.annotations.Nullable;

/** What a screenshot shows. */
public sealed interface Subject {
    /** The session's main monitor. */
    record Main() implements Subject {}

    record Monitor(int id) implements Subject {}

    record Region(Rect area) implements Subject {}

    record OfWindow(long id) implements Subject {}

    /** The window that input made from this screenshot goes to. */
    default @Nullable Long window() {
        return this instanceof OfWindow(long id) ? id : null;
    }
}
