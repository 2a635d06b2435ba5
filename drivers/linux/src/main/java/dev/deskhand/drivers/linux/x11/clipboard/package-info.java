/** The CLIPBOARD selection. X keeps no copy: whoever owns it hands the text to each program that pastes. */
@NullMarked
package dev.deskhand.drivers.linux.x11.clipboard;

import org.jspecify.annotations.NullMarked;
