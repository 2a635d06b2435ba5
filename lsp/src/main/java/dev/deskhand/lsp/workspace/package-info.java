/**
 * Whose servers run where, and for how long. A call reaches a server through a {@code DocumentQuery}, which first brings that
 * server up to date with the disk.
 */
@NullMarked
package dev.deskhand.lsp.workspace;

import org.jspecify.annotations.NullMarked;
