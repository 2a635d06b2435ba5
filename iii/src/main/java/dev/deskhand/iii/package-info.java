/** The {@code computer} worker on an iii bus. */
@NullMarked
package dev.deskhand.iii;

import org.jspecify.annotations.NullMarked;
