/** Roles: their folders, what a project's may do before it is trusted, and the tools that each may use. */
@NullMarked
package dev.deskhand.agent.role;

import org.jspecify.annotations.NullMarked;
