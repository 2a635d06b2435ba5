/** What a role may do: the kinds of tool that all hosts share, and what a call of one touches. */
@NullMarked
package dev.deskhand.agent.policy;

import org.jspecify.annotations.NullMarked;
