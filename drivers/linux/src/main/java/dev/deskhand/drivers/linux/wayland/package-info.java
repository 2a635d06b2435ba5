/** A Wayland login: it finds the compositor, and drives it by whichever means that offers. */
@NullMarked
package dev.deskhand.drivers.linux.wayland;

import org.jspecify.annotations.NullMarked;
