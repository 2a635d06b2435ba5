/** What any Wayland client can learn or do, whichever compositor runs: monitors, the keyboard layout, and on most the clipboard. */
@NullMarked
package dev.deskhand.drivers.linux.wayland.seat;

import org.jspecify.annotations.NullMarked;
