/** The desktop of Microsoft Windows, in physical pixels.  */
@NullMarked
package dev.deskhand.drivers.windows;

import org.jspecify.annotations.NullMarked;
