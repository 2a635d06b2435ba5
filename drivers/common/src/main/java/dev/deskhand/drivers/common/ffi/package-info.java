/**
 * Calls into the C libraries of any 64-bit system. Addresses are plain numbers here, and a library or function that is
 * missing is a coded failure.
 */
@NullMarked
package dev.deskhand.drivers.common.ffi;

import org.jspecify.annotations.NullMarked;
