/** Chooses the driver for each kind of desktop. */
@NullMarked
package dev.deskhand.drivers;

import org.jspecify.annotations.NullMarked;
