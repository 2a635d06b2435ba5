package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.geometry.Rect;

/**
 * A menu, a drop-down list or the like, where the window system has it. No manager lists such a window.
 *
 * @param pid its owner, or 0
 */
public record AtspiPopUp(long pid, Rect bounds) {}
