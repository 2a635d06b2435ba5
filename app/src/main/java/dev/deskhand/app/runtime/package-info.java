/** The long-lived runtime: the product behind its HTTP routes and its socket for relays. */
@NullMarked
package dev.deskhand.app.runtime;

import org.jspecify.annotations.NullMarked;
