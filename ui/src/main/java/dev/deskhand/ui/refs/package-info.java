/** The short names by which a caller knows the elements of desktops and pages. */
@NullMarked
package dev.deskhand.ui.refs;

import org.jspecify.annotations.NullMarked;
