/** Real Codex for a scratch user, with a scripted model on loopback. */
@NullMarked
package dev.deskhand.testkit.codex;

import org.jspecify.annotations.NullMarked;
