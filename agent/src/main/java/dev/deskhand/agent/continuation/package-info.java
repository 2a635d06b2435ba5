/** Decides whether an idle session goes on: by its active functions, then Copilot's rules, then a judge. */
@NullMarked
package dev.deskhand.agent.continuation;

import org.jspecify.annotations.NullMarked;
