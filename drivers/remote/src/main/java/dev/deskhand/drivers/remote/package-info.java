/** Desktops on other machines, through a WebSocket: Deskhand's own executor with all that it can do, or cua's computer-server with the screen and input. */
@NullMarked
package dev.deskhand.drivers.remote;

import org.jspecify.annotations.NullMarked;
