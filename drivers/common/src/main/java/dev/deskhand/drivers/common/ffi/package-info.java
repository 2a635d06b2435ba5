/** The threads on which drivers call into their systems. */
@NullMarked
package dev.deskhand.drivers.common.ffi;

import org.jspecify.annotations.NullMarked;
