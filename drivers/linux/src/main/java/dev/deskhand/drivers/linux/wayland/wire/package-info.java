/** The Wayland protocol's framing and objects. No caller waits on a compositor beyond its deadline. */
@NullMarked
package dev.deskhand.drivers.linux.wayland.wire;

import org.jspecify.annotations.NullMarked;
