/** Runs plans: their stored state, the rules that settle and dispatch nodes, and control. It knows workers only as an interface. */
@NullMarked
package dev.deskhand.codex.graph;

import org.jspecify.annotations.NullMarked;
