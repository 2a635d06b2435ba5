/** Sandboxes as containers, through the command line of podman or Docker. */
@NullMarked
package dev.deskhand.drivers.remote.container;

import org.jspecify.annotations.NullMarked;
