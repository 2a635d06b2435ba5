/** Pixels in memory, and how they are scaled and encoded. */
@NullMarked
package dev.deskhand.ui.imaging;

import org.jspecify.annotations.NullMarked;
