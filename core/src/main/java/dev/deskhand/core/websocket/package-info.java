/** The client side of RFC 6455, over a socket or any pair of streams, with deadlines and a cap on messages. */
@NullMarked
package dev.deskhand.core.websocket;

import org.jspecify.annotations.NullMarked;
