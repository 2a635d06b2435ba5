/**
 * A connected X server in the core protocol's terms: atoms, extensions, properties, focus, and ways to learn that
 * another client has caught up.
 */
@NullMarked
package dev.deskhand.drivers.linux.x11.server;

import org.jspecify.annotations.NullMarked;
