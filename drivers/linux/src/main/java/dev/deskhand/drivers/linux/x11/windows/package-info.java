/** Top-level windows, through the window manager's EWMH messages where one runs. Every change is read back. */
@NullMarked
package dev.deskhand.drivers.linux.x11.windows;

import org.jspecify.annotations.NullMarked;
