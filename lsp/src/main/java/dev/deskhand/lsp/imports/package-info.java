/** Mends imports after a file's move, for the languages whose servers do not. */
@NullMarked
package dev.deskhand.lsp.imports;

import org.jspecify.annotations.NullMarked;
