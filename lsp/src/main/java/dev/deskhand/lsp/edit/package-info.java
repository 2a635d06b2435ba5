/** Turns a server's edits into files on disk: all of them or none, inside the workspace, each saved as it was before. */
@NullMarked
package dev.deskhand.lsp.edit;

import org.jspecify.annotations.NullMarked;
