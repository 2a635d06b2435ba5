/**
 * The X protocol's framing: reaching a server, proving who we are, and pairing requests with replies. Nothing that a
 * server sends is trusted, and no caller ever blocks on it past a deadline.
 */
@NullMarked
package dev.deskhand.drivers.linux.x11.wire;

import org.jspecify.annotations.NullMarked;
