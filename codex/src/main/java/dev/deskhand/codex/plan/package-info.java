/** What a graph's author declares, and the checks that turn a declaration into a plan that can run. */
@NullMarked
package dev.deskhand.codex.plan;

import org.jspecify.annotations.NullMarked;
