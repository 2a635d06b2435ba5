/** Capture and input through the desktop portals and PipeWire, as GNOME and KDE offer them once the user has agreed. */
@NullMarked
package dev.deskhand.drivers.linux.wayland.portal;

import org.jspecify.annotations.NullMarked;
