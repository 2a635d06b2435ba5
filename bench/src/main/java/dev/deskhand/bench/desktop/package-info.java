/** The benchmarks of screenshots, input, start-up, sandboxes and memory. */
@NullMarked
package dev.deskhand.bench.desktop;

import org.jspecify.annotations.NullMarked;
