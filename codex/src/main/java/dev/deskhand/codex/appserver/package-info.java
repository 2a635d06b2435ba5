/** Finds Codex, and speaks its app-server protocol to a process that Deskhand owns. */
@NullMarked
package dev.deskhand.codex.appserver;

import org.jspecify.annotations.NullMarked;
