/**
 * Calls into C on 64-bit, little-endian systems. A binding is an interface that repeats a header's declarations, in the
 * types that {@link dev.deskhand.core.ffi.NativeFunction} lists; bindings lie in packages named {@code bindings}.
 */
@NullMarked
package dev.deskhand.core.ffi;

import org.jspecify.annotations.NullMarked;
