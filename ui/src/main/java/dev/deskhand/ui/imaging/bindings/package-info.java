/** The declarations of the native image codec. */
@NullMarked
package dev.deskhand.ui.imaging.bindings;

import org.jspecify.annotations.NullMarked;
