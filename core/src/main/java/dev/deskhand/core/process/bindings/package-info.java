/** The declarations of the system functions that keep watch over processes. */
@NullMarked
package dev.deskhand.core.process.bindings;

import org.jspecify.annotations.NullMarked;
