/** A desktop on an X server, spoken to directly over its socket. */
@NullMarked
package dev.deskhand.drivers.linux.x11;

import org.jspecify.annotations.NullMarked;
