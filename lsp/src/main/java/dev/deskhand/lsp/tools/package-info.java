/** The declarations of the {@code lsp_*} tools, and their answers as text for a model. */
@NullMarked
package dev.deskhand.lsp.tools;

import org.jspecify.annotations.NullMarked;
