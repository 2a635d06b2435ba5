/** The HTTP listener: the guard in front of every route, the limits on requests, and the table of routes. */
@NullMarked
package dev.deskhand.server.http;

import org.jspecify.annotations.NullMarked;
