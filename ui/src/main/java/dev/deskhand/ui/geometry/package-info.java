/** Points, sizes and rectangles in whole units, with the origin at the top left. */
@NullMarked
package dev.deskhand.ui.geometry;

import org.jspecify.annotations.NullMarked;
