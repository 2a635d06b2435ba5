/** Source files as the protocol sees them: one URI each, and text counted in lines and UTF-16 units. */
@NullMarked
package dev.deskhand.lsp.source;

import org.jspecify.annotations.NullMarked;
