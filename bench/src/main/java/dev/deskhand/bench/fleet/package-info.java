/** Remote desktops, pods and many sandboxes at once. */
@NullMarked
package dev.deskhand.bench.fleet;

import org.jspecify.annotations.NullMarked;
