/** The hooks that run around messages, tools, the system prompt and events: users' modules and the built-in ones. */
@NullMarked
package dev.deskhand.agent.hook;

import org.jspecify.annotations.NullMarked;
