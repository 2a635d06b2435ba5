/** Benchmarks. Every figure is taken beside its peer's in the same run and reported as a ratio. */
@NullMarked
package dev.deskhand.bench;

import org.jspecify.annotations.NullMarked;
