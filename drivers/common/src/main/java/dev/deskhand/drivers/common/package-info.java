/** What the Wayland, Windows and macOS drivers share, in plain Java: gestures as device events, and captures across monitors. */
@NullMarked
package dev.deskhand.drivers.common;

import org.jspecify.annotations.NullMarked;
