/** The declarations of Windows' libraries, as its 64-bit headers have them. A {@code LONG} or a {@code DWORD} is an {@code int}. */
@NullMarked
package dev.deskhand.drivers.windows.bindings;

import org.jspecify.annotations.NullMarked;
