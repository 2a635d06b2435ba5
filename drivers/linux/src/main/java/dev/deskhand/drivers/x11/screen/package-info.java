/** Monitors, pixels and notice of drawing. */
@NullMarked
package dev.deskhand.drivers.x11.screen;

import org.jspecify.annotations.NullMarked;
