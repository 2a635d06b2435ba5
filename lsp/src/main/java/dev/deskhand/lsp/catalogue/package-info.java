/** Which servers and formatters take which files, and where their programs are. Nothing here starts one. */
@NullMarked
package dev.deskhand.lsp.catalogue;

import org.jspecify.annotations.NullMarked;
