/** Who makes a call from Codex: its thread, the role that the thread plays, and the sandbox that it runs in. */
@NullMarked
package dev.deskhand.codex.identity;

import org.jspecify.annotations.NullMarked;
