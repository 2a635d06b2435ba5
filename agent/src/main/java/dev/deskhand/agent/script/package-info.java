/** Runs users' JavaScript modules in a Node child, each on a thread of its own, so that none can harm another. */
@NullMarked
package dev.deskhand.agent.script;

import org.jspecify.annotations.NullMarked;
