/** What travels between the remote driver and Deskhand's own executor, beyond cua's commands. */
@NullMarked
package dev.deskhand.desktop.wire;

import org.jspecify.annotations.NullMarked;
