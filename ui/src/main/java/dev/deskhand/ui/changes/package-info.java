/** Prepares two reads of a tree for comparing, so that their difference is short. */
@NullMarked
package dev.deskhand.ui.changes;

import org.jspecify.annotations.NullMarked;
