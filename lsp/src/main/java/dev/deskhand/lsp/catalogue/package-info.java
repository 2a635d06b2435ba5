/** Which server takes which files, as built in and as configured, and where its program is. Nothing here starts one. */
@NullMarked
package dev.deskhand.lsp.catalogue;

import org.jspecify.annotations.NullMarked;
