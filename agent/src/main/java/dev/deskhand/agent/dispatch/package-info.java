/** Looks after hosts' sessions: it takes each event through policy, hooks, recovery and continuation. */
@NullMarked
package dev.deskhand.agent.dispatch;

import org.jspecify.annotations.NullMarked;
