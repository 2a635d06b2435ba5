/** Key names as models write them, read the same way for desktops and for pages. */
@NullMarked
package dev.deskhand.ui.keys;

import org.jspecify.annotations.NullMarked;
