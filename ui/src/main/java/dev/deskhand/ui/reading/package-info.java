/** Prints texts and tables a page at a time, whole or as the lines that hold what is sought. */
@NullMarked
package dev.deskhand.ui.reading;

import org.jspecify.annotations.NullMarked;
