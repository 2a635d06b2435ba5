/**
 * Bounded waiting. Nothing interrupts a thread, since an interrupt closes shared channels:
 * code that waits does it through a {@link dev.deskhand.core.time.Deadline}.
 */
@NullMarked
package dev.deskhand.core.time;

import org.jspecify.annotations.NullMarked;
