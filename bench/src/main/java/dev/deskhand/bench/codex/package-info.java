/** Benchmarks of Codex sessions and graphs. */
@NullMarked
package dev.deskhand.bench.codex;

import org.jspecify.annotations.NullMarked;
