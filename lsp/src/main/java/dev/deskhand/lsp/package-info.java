/** Language servers as the {@code lsp_*} tools. Only {@code LspFamily} is meant for other modules. */
@NullMarked
package dev.deskhand.lsp;

import org.jspecify.annotations.NullMarked;
