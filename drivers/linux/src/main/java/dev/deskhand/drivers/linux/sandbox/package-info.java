/** A private desktop in bubblewrap, driven from the host. Whatever runs inside is untrusted, its X server included. */
@NullMarked
package dev.deskhand.drivers.linux.sandbox;

import org.jspecify.annotations.NullMarked;
