/** The {@code graph_*} tools: their arguments, and how they word what a graph knows. */
@NullMarked
package dev.deskhand.codex.orchestration;

import org.jspecify.annotations.NullMarked;
