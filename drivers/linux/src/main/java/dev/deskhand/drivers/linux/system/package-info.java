/**
 * What the Linux drivers need of the C library and that Java does not offer: sockets that pass descriptors, shared
 * memory, and paths that cannot leave a folder.
 */
@NullMarked
package dev.deskhand.drivers.linux.system;

import org.jspecify.annotations.NullMarked;
