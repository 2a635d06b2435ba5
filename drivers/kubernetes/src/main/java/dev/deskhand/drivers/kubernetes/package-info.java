/** Sandboxes as pods, through fabric8. Only this package knows that library. */
@NullMarked
package dev.deskhand.drivers.kubernetes;

import org.jspecify.annotations.NullMarked;
