/** Runs a graph's attempts as Codex threads whose commands and file access stay inside the caller's sandbox. */
@NullMarked
package dev.deskhand.codex.worker;

import org.jspecify.annotations.NullMarked;
