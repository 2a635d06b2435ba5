/** What tests and benchmarks share: scratch users, real displays and programs, and clients of the built product. */
@NullMarked
package dev.deskhand.testkit;

import org.jspecify.annotations.NullMarked;
