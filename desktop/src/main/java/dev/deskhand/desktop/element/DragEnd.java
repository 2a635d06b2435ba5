package dev.deskhand.desktop.element;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;

/** An element at which a drag begins or ends. */
public final class DragEnd {
    private final LiveElement live;

    /** Reads the element, and fails if it is gone. */
    public DragEnd(ElementReader reader, String id, Deadline deadline) {
        live = new LiveElement(reader, id, deadline);
    }

    public String label() {
        return live.label();
    }

    /** Raises its window and scrolls to it, which may hide the other end. */
    public void bringIntoView() {
        new ElementInput(live).raiseWindow();
        var _ = new PressPoint(live).reveal();
    }

    /** A point at which nothing covers it now. */
    public Point point() {
        var _ = live.refresh();
        return new PressPoint(live).find();
    }

    /** Its middle, whatever lies over it, found with nothing sent. */
    public Point middle() {
        return new PressPoint(live).bounds().center();
    }
}
