/** Labels drawn on a picture, so that a model that works from images can name what it sees. */
@NullMarked
package dev.deskhand.ui.marks;

import org.jspecify.annotations.NullMarked;
