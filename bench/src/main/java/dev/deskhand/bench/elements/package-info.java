/** Benchmarks of reading element trees and acting on them. */
@NullMarked
package dev.deskhand.bench.elements;

import org.jspecify.annotations.NullMarked;
