/** Endurance: ten callers work one runtime while the processes that they depend on are killed. */
@NullMarked
package dev.deskhand.bench.soak;

import org.jspecify.annotations.NullMarked;
