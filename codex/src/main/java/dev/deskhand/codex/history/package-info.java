/** The {@code session_*} tools: reading, searching and forking the Codex threads of a workspace. */
@NullMarked
package dev.deskhand.codex.history;

import org.jspecify.annotations.NullMarked;
