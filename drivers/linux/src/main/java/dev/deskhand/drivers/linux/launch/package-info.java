/** Installed applications, as freedesktop.org's desktop entries describe them. */
@NullMarked
package dev.deskhand.drivers.linux.launch;

import org.jspecify.annotations.NullMarked;
