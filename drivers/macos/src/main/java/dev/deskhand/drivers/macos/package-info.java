/** The desktop of macOS, in points: all its decisions, in plain Java above {@link dev.deskhand.drivers.macos.Mac}. */
@NullMarked
package dev.deskhand.drivers.macos;

import org.jspecify.annotations.NullMarked;
