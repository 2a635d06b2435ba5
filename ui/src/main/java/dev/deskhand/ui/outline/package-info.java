/** Outlines of element trees, for desktops and pages alike, and the difference between two of them. */
@NullMarked
package dev.deskhand.ui.outline;

import org.jspecify.annotations.NullMarked;
