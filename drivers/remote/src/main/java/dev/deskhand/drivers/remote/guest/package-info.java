/** Sandboxes that run Deskhand's executor inside, as containers and pods do. A provider only starts, enters and removes one; the rest is the same for all. */
@NullMarked
package dev.deskhand.drivers.remote.guest;

import org.jspecify.annotations.NullMarked;
