/**
 * The page where a person watches agents' desktops, takes them over, stops them and changes the settings. The page's own
 * files are resources of this package, and it talks to the runtime over one WebSocket.
 */
@NullMarked
package dev.deskhand.server.console;

import org.jspecify.annotations.NullMarked;
