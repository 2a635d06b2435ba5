/** A worker's connection to an iii engine: calls both ways, trigger bindings, and coming back after a loss. */
@NullMarked
package dev.deskhand.iii.bus;

import org.jspecify.annotations.NullMarked;
