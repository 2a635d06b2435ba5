/** The benchmarks of the shared runtime. */
@NullMarked
package dev.deskhand.bench.serve;

import org.jspecify.annotations.NullMarked;
