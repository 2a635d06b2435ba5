/**
 * One running language server: the connection to its process, the documents that it has open, what it is busy with and what
 * it found. A {@code LspDialect} holds what a particular program needs beyond the protocol.
 */
@NullMarked
package dev.deskhand.lsp.server;

import org.jspecify.annotations.NullMarked;
