/** Gives Codex conversations their Copilot judge. */
@NullMarked
package dev.deskhand.codex.judge;

import org.jspecify.annotations.NullMarked;
