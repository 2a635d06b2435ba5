/** What hooks add to a call, and what sessions leave behind. */
@NullMarked
package dev.deskhand.bench.hooks;

import org.jspecify.annotations.NullMarked;
