/** The desktop of Microsoft Windows, in physical pixels. Offsets into structures are those of its 64-bit forms. */
@NullMarked
package dev.deskhand.drivers.windows;

import org.jspecify.annotations.NullMarked;
