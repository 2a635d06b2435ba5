/**
 * What changed in a workspace since the last refresh, with nothing still on its way. Agents edit with other tools, and
 * ask about the result at once.
 */
@NullMarked
package dev.deskhand.lsp.disk;

import org.jspecify.annotations.NullMarked;
