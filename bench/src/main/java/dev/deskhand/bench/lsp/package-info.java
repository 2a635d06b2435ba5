/** What the language tools add to a server's own time, and whether they grow with use. */
@NullMarked
package dev.deskhand.bench.lsp;

import org.jspecify.annotations.NullMarked;
