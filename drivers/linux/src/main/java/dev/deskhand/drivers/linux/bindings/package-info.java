/** The declarations of the libraries that a Linux desktop has beside the C library, as their headers have them. */
@NullMarked
package dev.deskhand.drivers.linux.bindings;

import org.jspecify.annotations.NullMarked;
