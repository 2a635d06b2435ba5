/** Monitors, pixels and notice of drawing. */
@NullMarked
package dev.deskhand.drivers.linux.x11.screen;

import org.jspecify.annotations.NullMarked;
