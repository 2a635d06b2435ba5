/** Answers each failure with one step of its chain, within a budget, and keeps a record of how that went. */
@NullMarked
package dev.deskhand.agent.recovery;

import org.jspecify.annotations.NullMarked;
